package support;

import javax.xml.bind.annotation.XmlTransient;
import st4rt.convertor.empire.annotation.RdfProperty;
import st4rt.convertor.empire.annotation.RdfsClass;

/** One occurrence of a member, for a value that cannot bear its layout facts itself. Subclasses add {@code value}. */
@XmlTransient
@RdfsClass("urn:st4rt-annot:layout#Entry")
public abstract class Entry extends Placed {
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#markup")
    protected String markup;

    public String getMarkup() { return markup; }
}
