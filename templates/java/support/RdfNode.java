package support;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.xml.bind.JAXBElement;
import javax.xml.bind.Marshaller;
import javax.xml.bind.Unmarshaller;
import javax.xml.bind.annotation.XmlTransient;
import st4rt.convertor.empire.annotation.RdfProperty;
import st4rt.convertor.empire.annotation.RdfsClass;

/**
 * An element that is a node. It has two sets of fields: those of JAXB, and mirrors of them in the shape of the RDF,
 * which are all that the converter sees.
 *
 * <p>The converter asks for a node's id before it lifts the node, and that fills the mirrors. After lowering, the
 * first accessor or the marshaller reads them back. Neither step is safe for several threads at once.
 */
@XmlTransient
@RdfsClass("http://www.w3.org/2000/01/rdf-schema#Resource")
public abstract class RdfNode extends Placed {
    @XmlTransient
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#attribute")
    protected List<Attribute> layoutAttribute;

    /** The converter writes no empty literal, so the properties that would have one are named here. */
    @XmlTransient
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#empty")
    protected List<String> layoutEmpty;

    @XmlTransient
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#root")
    protected String layoutRoot;

    @XmlTransient
    boolean settled;

    @XmlTransient
    boolean hasParent;

    @XmlTransient
    boolean namedByKey;

    /** What JAXB has read this node into, if anything. For a root it tells the element. */
    @XmlTransient
    JAXBElement<?> readInto;

    @XmlTransient
    private String uniqueName;

    public List<Attribute> getLayoutAttribute() { return layoutAttribute; }

    public List<String> getLayoutEmpty() { return layoutEmpty; }

    public String getLayoutRoot() { return layoutRoot; }

    @Override
    @SuppressWarnings("rawtypes")
    @XmlTransient
    public RdfKey getRdfId() {
        if (settled) {
            new Lifting(this).run();
        }
        return super.getRdfId();
    }

    @Override
    @SuppressWarnings("rawtypes")
    public void setRdfId(RdfKey id) {
        namedByKey = false;
        super.setRdfId(id);
    }

    /** Move what the converter has lowered into the fields of JAXB, which are the truth from then on. */
    public final void settle() {
        if (!settled) {
            settled = true;
            if (id() != null) {
                new Lowering(this).run();
            }
        }
    }

    void afterUnmarshal(Unmarshaller unmarshaller, Object parent) {
        settled = true;
    }

    boolean beforeMarshal(Marshaller marshaller) {
        settle();
        return true;
    }

    /** Tell how the members of this class are lifted. It is called once for each class. */
    protected void describe(Shape shape) {
    }

    /** The values in a member's field, in document order. The field may hold those of other members too. */
    protected List<Item> readXml(Slot member) {
        return XmlFields.read(this, member);
    }

    /** Replace all the values in a member's field. */
    protected void writeXml(Slot member, List<Item> items) {
        XmlFields.write(this, member, items);
    }

    /** The class that the schema declares for an element in a member's field. */
    protected Class<?> declaredType(Slot member, String element) {
        return XmlFields.declaredType(this, member, element);
    }

    /** The text of a simple value in a field. */
    protected String print(Field field, Object value) {
        return value.toString();
    }

    /** A simple value for a field. */
    protected Object parse(Field field, Class<?> type, String text) {
        return text;
    }

    /** The attributes that the type does not declare, by qualified name, with xsi:nil and a needless xsi:type. */
    protected Map<String, String> extras() {
        return Collections.emptyMap();
    }

    protected void addExtra(String name, String text) {
    }

    /** What the names of this node's entries and link nodes start with, so that they are the same on each call. */
    final String uniqueName() {
        if (uniqueName == null) {
            uniqueName = UUID.randomUUID().toString();
        }
        return uniqueName;
    }
}
