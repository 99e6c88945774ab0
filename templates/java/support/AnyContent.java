package support;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.bind.annotation.XmlAccessType;
import javax.xml.bind.annotation.XmlAccessorType;
import javax.xml.bind.annotation.XmlAnyAttribute;
import javax.xml.bind.annotation.XmlAnyElement;
import javax.xml.bind.annotation.XmlAttribute;
import javax.xml.bind.annotation.XmlMixed;
import javax.xml.bind.annotation.XmlType;
import javax.xml.namespace.QName;

/** An element of xs:anyType. As an Object, JAXB would turn it into a number or a date, and respell it. */
@XmlAccessorType(XmlAccessType.FIELD)
@XmlType(name = "")
public class AnyContent {
    /** Strings and DOM elements, in document order. */
    @XmlMixed
    @XmlAnyElement
    public List<Object> content = new ArrayList<>();

    @XmlAnyAttribute
    public Map<QName, String> attributes = new LinkedHashMap<>();

    @XmlAttribute(name = "type", namespace = Types.XSI)
    public QName type;

    /** The text of xsi:nil, or null. */
    @XmlAttribute(name = "nil", namespace = Types.XSI)
    public String nil;
}
