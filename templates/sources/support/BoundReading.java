package support;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import javax.xml.XMLConstants;
import javax.xml.bind.JAXBElement;
import javax.xml.namespace.QName;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;

/** Turns what JAXB keeps in a field into items. It changes no value. */
final class BoundReading {
    private final BoundNode owner;
    private final Slot member;
    private final Property property;
    private final List<Item> items = new ArrayList<>();

    private BoundReading(BoundNode owner, Slot member) {
        this.owner = owner;
        this.member = member;
        this.property = Property.of(owner, member.field);
    }

    static List<Item> items(BoundNode owner, Slot member) {
        BoundReading reading = new BoundReading(owner, member);
        for (Object value : reading.property.values(owner)) {
            reading.add(value);
        }
        return reading.items;
    }

    private void add(Object value) {
        // JAXB leaves null for a text that it cannot parse, and a getter leaves an empty list for an absent xs:list.
        if (value == null && !property.isNillable || property.isTokens() && Collections.emptyList().equals(value)) {
            return;
        }
        Item item = new Item();
        if (!property.holdsElements) {
            item.element = property.only != null ? Fields.first(member.elements) : named(property.choiceFor(value), true);
            if (property.only == null && item.element == null) {
                return; // the schema has no such element, and the run that annotated the class has said so
            }
            content(item, property.binding(item.element), value);
        } else if (value instanceof String) {
            item.text = (String) value;
        } else {
            element(item, value);
        }
        items.add(item);
    }

    private void element(Item item, Object value) {
        JAXBElement<?> wrapper = value instanceof JAXBElement ? (JAXBElement<?>) value : null;
        if (value instanceof Element) {
            item.element = Markup.nameOf((Element) value).toString();
            item.markup = Markup.print((Element) value);
            return;
        }
        item.element = wrapper == null ? Registry.rootName(value.getClass()) : wrapper.getName().toString();
        Binding binding = property.binding(item.element);
        if (binding == null || named(item.element, false) == null) {
            item.markup = Markup.print(Registry.toDom(value));
        } else {
            item.nil = wrapper != null && wrapper.isNil() ? "true" : null;
            content(item, binding, wrapper == null ? value : wrapper.getValue());
        }
    }

    /** The qualified name of an element of the field's members; null if none of them has it. */
    private String named(String name, boolean isLocal) {
        for (Slot slot : Shape.of(owner).slots) {
            for (String element : slot.field.equals(member.field) ? slot.elements : Collections.<String>emptyList()) {
                if (Objects.equals(name, isLocal ? QName.valueOf(element).getLocalPart() : element)) {
                    return element;
                }
            }
        }
        return null;
    }

    private void content(Item item, Binding binding, Object value) {
        if (value == null) {
            item.nil = "true";
            item.node = Types.isConcreteNode(binding.type) ? owner.standIn(member.field + " " + items.size(), binding.type) : null;
            item.text = item.node == null ? "" : null;
        } else if (binding.isAnyType() && item.element != null) {
            anyContent(item, value);
        } else if (value instanceof RdfNode && !binding.isReference) {
            item.node = (RdfNode) value;
        } else if (value instanceof Collection) {
            StringJoiner tokens = new StringJoiner(" ");
            ((Collection<?>) value).stream().filter(Objects::nonNull).forEach(token -> tokens.add(text(binding, token)));
            item.text = tokens.toString();
        } else {
            item.text = text(binding, value);
        }
    }

    private static void anyContent(Item item, Object value) {
        Element element = value instanceof Element ? (Element) value : Registry.toDom(new JAXBElement<>(QName.valueOf(item.element), Object.class, value));
        boolean isText = element.getElementsByTagName("*").getLength() == 0;
        item.text = isText ? element.getTextContent() : null;
        if (!isText || hasAttributes(element)) {
            item.markup = Markup.print(element);
        }
    }

    private static boolean hasAttributes(Element element) {
        NamedNodeMap attributes = element.getAttributes();
        for (int i = 0; i < attributes.getLength(); i++) {
            if (!XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(attributes.item(i).getNamespaceURI())) {
                return true;
            }
        }
        return false;
    }

    private static String text(Binding binding, Object value) {
        try {
            return Lexical.print(binding.isReference ? References.idOf(value) : binding.adapter == null ? value : binding.adapter.marshal(value));
        } catch (Exception e) {
            throw new IllegalStateException("JAXB could not write this " + value.getClass().getName() + " either", e);
        }
    }
}
