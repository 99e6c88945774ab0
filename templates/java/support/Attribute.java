package support;

import java.net.URI;
import java.util.List;
import st4rt.convertor.empire.annotation.RdfProperty;
import st4rt.convertor.empire.annotation.RdfsClass;

/** An attribute that the type of its element does not declare. */
@RdfsClass("urn:st4rt-annot:layout#Entry")
public class Attribute extends TextEntry {
    /** The flattened element that has it, if it is not the node's own. */
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#within")
    protected List<URI> within;

    public List<URI> getWithin() { return within; }
}
