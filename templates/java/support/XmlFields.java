package support;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import javax.xml.bind.JAXBElement;
import javax.xml.bind.annotation.XmlElementRef;
import javax.xml.bind.annotation.XmlElementRefs;
import javax.xml.namespace.QName;
import org.w3c.dom.Element;

/** Turns what JAXB keeps in a field into items, and back. */
final class XmlFields {
    private XmlFields() {
    }

    static List<Item> read(RdfNode owner, Slot member) {
        Field field = Fields.find(owner, member.field);
        List<Item> items = new ArrayList<>();
        for (Object value : Fields.values(owner, member.field)) {
            Item item = new Item();
            if (value instanceof JAXBElement) {
                value = unwrapped((JAXBElement<?>) value, item);
            } else if (!holdsElements(field)) {
                item.element = Fields.first(member.elements);
            }
            if (value instanceof RdfNode) {
                item.node = (RdfNode) value;
            } else if (value instanceof Element) {
                item.element = Markup.nameOf((Element) value).toString();
                item.markup = Markup.print((Element) value);
            } else if (value instanceof NillableText) {
                item.text = ((NillableText) value).value == null ? "" : ((NillableText) value).value;
                item.nil = ((NillableText) value).nil;
            } else if (value instanceof NillableQName) {
                readNames(item, ((NillableQName) value).value == null ? new QName("") : ((NillableQName) value).value);
                item.nil = ((NillableQName) value).nil;
            } else if (value instanceof QName) {
                readNames(item, (QName) value);
            } else if (value instanceof QName[]) {
                readNames(item, (QName[]) value);
            } else if (value instanceof AnyContent) {
                readAny((AnyContent) value, item);
            } else if (value != null) {
                item.text = owner.print(field, value);
            } else {
                item.text = "";
                item.nil = "true";
            }
            items.add(item);
        }
        return items;
    }

    /** JAXB leaves a nil element without a value. Here a node always stands for it, and bears xsi:nil if it can. */
    @SuppressWarnings("unchecked")
    private static Object unwrapped(JAXBElement<?> element, Item item) {
        item.element = element.getName().toString();
        if (element.getValue() == null && Types.isConcreteNode(element.getDeclaredType())) {
            RdfNode node = (RdfNode) Fields.create(element.getDeclaredType());
            node.addExtra(Types.NIL, "true");
            element.setNil(true);
            ((JAXBElement<Object>) element).setValue(node);
        }
        if (bearsNil(element.getValue())) {
            element.setNil(false);
        } else if (element.isNil()) {
            item.nil = "true";
        }
        return element.getValue();
    }

    private static boolean bearsNil(Object value) {
        return value instanceof XmlNode || value instanceof AnyContent || value instanceof NillableQName;
    }

    private static void readNames(Item item, QName... names) {
        item.names = Arrays.asList(names);
        item.text = QNames.print(item.names, new HashMap<>());
    }

    private static void readAny(AnyContent any, Item item) {
        StringBuilder text = new StringBuilder();
        boolean isText = true;
        for (Object piece : any.content) {
            isText &= piece instanceof String;
            text.append(piece);
        }
        item.text = isText ? text.toString() : null;
        if (isText && any.attributes.isEmpty() && any.type == null) {
            item.nil = any.nil;
        } else {
            item.markup = Markup.print(item.element, any);
        }
    }

    static void write(RdfNode owner, Slot member, List<Item> items) {
        Field field = Fields.find(owner, member.field);
        List<Object> values = new ArrayList<>();
        for (Item item : items) {
            Class<?> declared = declaredType(owner, member, item.element);
            if (item.markup != null && (item.element == null || declared == Element.class)) {
                values.add(Markup.parse(item.markup));
            } else if (item.element == null && holdsElements(field)) {
                values.add(item.text);
            } else if (holdsElements(field)) {
                Class<?> scope = field.getDeclaringClass();
                JAXBElement<?> element = Elements.beside(scope).create(scope, item.element, value(owner, field, declared, item));
                element.setNil(item.isNil() && !bearsNil(element.getValue()));
                values.add(element);
            } else {
                values.add(value(owner, field, declared, item));
            }
        }
        Fields.set(owner, field, Fields.isList(field) && !values.isEmpty() ? values : Fields.first(values));
    }

    private static Object value(RdfNode owner, Field field, Class<?> declared, Item item) {
        if (item.node != null) {
            return item.node;
        }
        if (declared == AnyContent.class && item.markup != null) {
            return Markup.content(item.markup);
        }
        String text = item.markup == null ? item.text : Markup.parse(item.markup).getTextContent();
        if (declared == AnyContent.class) {
            AnyContent any = new AnyContent();
            any.content.add(text);
            any.nil = item.nil;
            return any;
        }
        if (declared == NillableText.class) {
            NillableText nillable = new NillableText();
            nillable.value = text;
            nillable.nil = item.nil;
            return nillable;
        }
        if (declared == NillableQName.class) {
            NillableQName nillable = new NillableQName();
            nillable.value = QNames.parse(text, item.prefixes);
            nillable.nil = item.nil;
            return nillable;
        }
        if (item.isNil()) {
            return null;
        }
        if (declared == QName[].class) {
            return QNames.parseList(text, item.prefixes);
        }
        return declared == QName.class ? QNames.parse(text, item.prefixes) : owner.parse(field, declared, text);
    }

    static Class<?> declaredType(RdfNode owner, Slot member, String element) {
        Field field = Fields.find(owner, member.field);
        if (!holdsElements(field)) {
            return Fields.itemClass(field);
        }
        return element == null ? String.class : Elements.beside(field.getDeclaringClass()).declaredType(field.getDeclaringClass(), element);
    }

    private static boolean holdsElements(Field field) {
        return field.isAnnotationPresent(XmlElementRefs.class) || field.isAnnotationPresent(XmlElementRef.class);
    }
}
