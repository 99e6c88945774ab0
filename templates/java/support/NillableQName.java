package support;

import javax.xml.bind.annotation.XmlAccessType;
import javax.xml.bind.annotation.XmlAccessorType;
import javax.xml.bind.annotation.XmlAttribute;
import javax.xml.bind.annotation.XmlType;
import javax.xml.bind.annotation.XmlValue;
import javax.xml.namespace.QName;

/** An element of xs:QName that may be nil or empty. As a QName, JAXB would drop an empty one. */
@XmlAccessorType(XmlAccessType.FIELD)
@XmlType(name = "")
public class NillableQName {
    @XmlValue
    public QName value;

    /** The text of xsi:nil, or null. */
    @XmlAttribute(name = "nil", namespace = Types.XSI)
    public String nil;
}
