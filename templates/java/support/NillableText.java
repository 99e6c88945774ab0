package support;

import javax.xml.bind.annotation.XmlAccessType;
import javax.xml.bind.annotation.XmlAccessorType;
import javax.xml.bind.annotation.XmlAttribute;
import javax.xml.bind.annotation.XmlType;
import javax.xml.bind.annotation.XmlValue;

/** A nillable element of a simple type. A String could not tell an absent element from a nil one. */
@XmlAccessorType(XmlAccessType.FIELD)
@XmlType(name = "")
public class NillableText {
    @XmlValue
    public String value;

    /** The text of xsi:nil, or null. */
    @XmlAttribute(name = "nil", namespace = Types.XSI)
    public String nil;
}
