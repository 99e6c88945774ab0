package support;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.bind.Marshaller;
import javax.xml.bind.annotation.XmlTransient;
import javax.xml.namespace.QName;
import st4rt.convertor.empire.annotation.RdfsClass;

/**
 * The base of JAXB classes that were not written for the converter, such as those of xjc.
 *
 * <p>The fields have odd names, because the converter would take any getter of a subclass for theirs.
 */
@XmlTransient
@RdfsClass("http://www.w3.org/2000/01/rdf-schema#Resource")
public abstract class BoundNode extends RdfNode {
    /** Writes the fields with an IDREF, here and below, again once every ID is known. */
    @XmlTransient
    private List<Consumer<Map<String, Object>>> st4rtReferrers;

    /** The nodes that stand for nil elements, by field and place. They are the same each time the node is lifted. */
    @XmlTransient
    private Map<String, BoundNode> st4rtStandIns;

    @XmlTransient
    private boolean st4rtIsStandIn;

    @XmlTransient
    private boolean st4rtGotValues;

    /** Move what the converter has lowered into the fields of JAXB, in this object and all below it. */
    public final void settleXml() {
        settle();
        if (st4rtReferrers != null) {
            List<Consumer<Map<String, Object>>> referrers = st4rtReferrers;
            st4rtReferrers = null;
            Map<String, Object> identified = References.below(this);
            referrers.forEach(referrer -> referrer.accept(identified));
        }
    }

    /** The converter lowers into a subclass, so an object of the class itself was filled by code, maybe with no setter. */
    @Override
    @SuppressWarnings("rawtypes")
    @XmlTransient
    public RdfKey getRdfId() {
        settled |= id() == null && getClass() == Types.schemaClass(this);
        return super.getRdfId();
    }

    @Override
    boolean beforeMarshal(Marshaller marshaller) {
        settleXml();
        return true;
    }

    @Override
    protected List<Item> readXml(Slot member) {
        settleXml();
        return st4rtIsStandIn ? Collections.<Item>emptyList() : BoundReading.items(this, member);
    }

    @Override
    protected void writeXml(Slot member, List<Item> items) {
        if (items.isEmpty()) {
            return; // the converter may have filled the field itself, by an annotation that people wrote
        }
        st4rtGotValues = true;
        for (Item item : items) {
            if (item.node instanceof BoundNode) {
                adopt((BoundNode) item.node);
            }
        }
        BoundWriting first = new BoundWriting(this, member, null);
        first.write(items);
        if (first.metReference) {
            referrers().add(identified -> new BoundWriting(this, member, identified).write(items));
        }
    }

    /** JAXB calls no method on an object that is only a text, so a child cannot wait for the marshaller. */
    private void adopt(BoundNode child) {
        child.settle();
        if (child.st4rtReferrers != null && child != this) {
            referrers().addAll(child.st4rtReferrers);
            child.st4rtReferrers = null;
        }
    }

    private List<Consumer<Map<String, Object>>> referrers() {
        if (st4rtReferrers == null) {
            st4rtReferrers = new ArrayList<>();
        }
        return st4rtReferrers;
    }

    @Override
    protected Class<?> declaredType(Slot member, String element) {
        Binding binding = Property.of(this, member.field).binding(element);
        return binding == null ? null : binding.type;
    }

    @Override
    protected Map<String, String> extras() {
        Map<String, String> extras = new LinkedHashMap<>();
        Property others = Property.otherAttributes(this);
        Map<?, ?> held = others == null ? null : (Map<?, ?>) Fields.get(this, others.field);
        if (held != null) {
            held.forEach((name, text) -> extras.put(name.toString(), String.valueOf(text)));
        }
        return extras;
    }

    @Override
    @SuppressWarnings("unchecked")
    protected void addExtra(String name, String text) {
        Property others = Property.otherAttributes(this);
        if (others != null && !name.equals(Types.NIL) && !name.equals(Types.TYPE)) {
            if (Fields.get(this, others.field) == null) {
                Fields.set(this, others.field, new HashMap<QName, String>());
            }
            ((Map<QName, String>) Fields.get(this, others.field)).put(QName.valueOf(name), text);
            st4rtGotValues = true;
        }
    }

    /** An inherited field gets the values of another member too, so its meanings do not hold in this class. */
    protected static void withhold(Shape shape, String field, String element) {
        for (Slot slot : shape.slots) {
            if (slot.field.equals(field) && (slot.elements.isEmpty() || slot.elements.contains(element))) {
                withhold(slot);
            }
        }
    }

    private static void withhold(Slot slot) {
        slot.meanings.clear();
        slot.children.forEach(BoundNode::withhold);
    }

    final BoundNode standIn(String place, Class<?> type) {
        if (st4rtStandIns == null) {
            st4rtStandIns = new HashMap<>();
        }
        BoundNode node = st4rtStandIns.computeIfAbsent(place + " " + type.getName(), key -> (BoundNode) Fields.create(type));
        node.st4rtIsStandIn = true;
        return node;
    }

    final boolean gotValues() {
        return st4rtGotValues;
    }
}
