package support;

import st4rt.convertor.empire.annotation.RdfProperty;
import st4rt.convertor.empire.annotation.RdfsClass;

/** An entry whose value is a text. With neither a value nor markup, the text is empty. */
@RdfsClass("urn:st4rt-annot:layout#Entry")
public class TextEntry extends Entry {
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#value")
    protected String value;

    public String getValue() { return value; }
}
