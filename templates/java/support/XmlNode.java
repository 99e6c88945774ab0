package support;

import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.bind.JAXBElement;
import javax.xml.bind.Unmarshaller;
import javax.xml.bind.annotation.XmlAnyAttribute;
import javax.xml.bind.annotation.XmlAttribute;
import javax.xml.bind.annotation.XmlTransient;
import javax.xml.namespace.QName;
import st4rt.convertor.empire.annotation.RdfsClass;

/** The base of the generated classes. It keeps the attributes that any element may have, which JAXB would drop. */
@XmlTransient
@RdfsClass("http://www.w3.org/2000/01/rdf-schema#Resource")
public abstract class XmlNode extends RdfNode {
    @XmlAttribute(name = "schemaLocation", namespace = Types.XSI)
    private String xsiSchemaLocation;

    @XmlAttribute(name = "noNamespaceSchemaLocation", namespace = Types.XSI)
    private String xsiNoNamespaceSchemaLocation;

    @XmlAttribute(name = "nil", namespace = Types.XSI)
    private String xsiNil;

    /** Set only where it names the declared type. Anywhere else JAXB writes xsi:type itself. */
    @XmlAttribute(name = "type", namespace = Types.XSI)
    private QName xsiType;

    @XmlAnyAttribute
    private Map<QName, String> otherAttributesXml;

    @XmlTransient
    private QName typeAsRead;

    @XmlTransient
    private boolean hasChildrenToCheck;

    /** The attributes that the type does not declare, but for those of XML Schema itself. The map is live. */
    public Map<QName, String> getOtherAttributes() {
        settle();
        if (otherAttributesXml == null) {
            otherAttributesXml = new LinkedHashMap<>();
        }
        return otherAttributesXml;
    }

    /** The text of xsi:nil, or null. */
    public String xsiNil() {
        settle();
        return xsiNil;
    }

    public void xsiNil(String text) {
        settle();
        xsiNil = text;
    }

    @Override
    void afterUnmarshal(Unmarshaller unmarshaller, Object parent) {
        super.afterUnmarshal(unmarshaller, parent);
        if (hasChildrenToCheck) {
            keepNeedlessTypes();
        }
        if (parent instanceof JAXBElement) {
            readInto = (JAXBElement<?>) parent;
            xsiType = readInto.getDeclaredType() == getClass() ? xsiType : null;
        } else if (parent instanceof XmlNode) {
            if (Types.isDerived(getClass())) {
                typeAsRead = xsiType;
                xsiType = null;
            }
            ((XmlNode) parent).hasChildrenToCheck |= typeAsRead != null;
        } else if (xsiType != null && !xsiType.toString().equals(Types.nearestTypeName(getClass()))) {
            // JAXB has ignored the attribute, and with it all that the subtype adds.
            throw new IllegalStateException(getClass().getName() + " cannot stand for xsi:type " + xsiType
                + ". Make its element the only one of that type under roots in the mapping file.");
        }
    }

    /** Only the parent knows which type is declared. */
    private void keepNeedlessTypes() {
        for (Slot slot : Shape.of(this).slots) {
            for (Item item : readXml(slot)) {
                if (item.node instanceof XmlNode && item.node.getClass() == declaredType(slot, item.element)) {
                    XmlNode child = (XmlNode) item.node;
                    child.xsiType = child.typeAsRead == null ? child.xsiType : child.typeAsRead;
                }
            }
        }
    }

    @Override
    protected Map<String, String> extras() {
        Map<String, String> extras = new LinkedHashMap<>();
        if (otherAttributesXml != null) {
            for (Map.Entry<QName, String> attribute : otherAttributesXml.entrySet()) {
                extras.put(attribute.getKey().toString(), attribute.getValue());
            }
        }
        extras.put(Types.SCHEMA_LOCATION, xsiSchemaLocation);
        extras.put(Types.NO_NAMESPACE_SCHEMA_LOCATION, xsiNoNamespaceSchemaLocation);
        extras.put(Types.NIL, xsiNil);
        extras.put(Types.TYPE, xsiType == null ? null : xsiType.toString());
        extras.values().removeAll(java.util.Collections.singleton(null));
        return extras;
    }

    @Override
    protected void addExtra(String name, String text) {
        if (name.equals(Types.SCHEMA_LOCATION)) {
            xsiSchemaLocation = text;
        } else if (name.equals(Types.NO_NAMESPACE_SCHEMA_LOCATION)) {
            xsiNoNamespaceSchemaLocation = text;
        } else if (name.equals(Types.NIL)) {
            xsiNil = text;
        } else if (name.equals(Types.TYPE)) {
            xsiType = QName.valueOf(text);
        } else {
            getOtherAttributes().put(QName.valueOf(name), text);
        }
    }
}
