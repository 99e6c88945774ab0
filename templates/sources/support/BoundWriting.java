package support;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Logger;
import javax.xml.bind.JAXBElement;

/** Turns items into what JAXB keeps in a field. */
final class BoundWriting {
    private static final Logger LOG = Logger.getLogger(BoundWriting.class.getName());
    private static final Object UNFIT = new Object();

    /** An IDREF was left out, because the IDs are not known yet. */
    boolean metReference;

    private final BoundNode owner;
    private final Property property;
    private final Map<String, Object> identified;

    BoundWriting(BoundNode owner, Slot member, Map<String, Object> identified) {
        this.owner = owner;
        this.property = Property.of(owner, member.field);
        this.identified = identified;
    }

    void write(List<Item> items) {
        List<Object> values = new ArrayList<>();
        for (Item item : items) {
            Object value = value(item);
            if (value != UNFIT) {
                values.add(value);
            }
        }
        Object held = property.isCollection && !property.isTokens() ? values : Fields.first(values);
        Fields.set(owner, property.field, held == null || !property.isCollection ? held : collection((List<?>) held));
    }

    @SuppressWarnings("unchecked")
    private Object collection(List<?> values) {
        Class<?> type = property.field.getType();
        if (type.isInstance(values)) {
            return values;
        }
        Collection<Object> collection = type == Set.class ? new LinkedHashSet<>() : (Collection<Object>) Fields.create(type);
        collection.addAll(values);
        return collection;
    }

    private Object value(Item item) {
        if (property.holdsElements && item.element == null) {
            return item.markup == null ? item.text : Markup.parse(item.markup);
        }
        Binding binding = property.binding(item.element);
        if (binding == null) {
            return unfit("the element " + item.element);
        }
        Object content = content(binding, item);
        if (binding.factory == null || content == UNFIT) {
            return content;
        }
        try {
            JAXBElement<?> element = (JAXBElement<?>) binding.factory.invoke(Fields.create(binding.factory.getDeclaringClass()), content);
            element.setNil(item.isNil());
            return element;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private Object content(Binding binding, Item item) {
        if (item.node != null) {
            return item.isNil() && !((BoundNode) item.node).gotValues() ? null : item.node;
        }
        if (item.isNil() && item.markup == null) {
            return null;
        }
        if (binding.isAnyType() && item.element != null) {
            return Markup.parse(item.markup == null ? Markup.print(item.element, item.text) : item.markup);
        }
        String text = item.markup == null ? item.text : Markup.parse(item.markup).getTextContent();
        if (!binding.isTokens) {
            return parsed(binding, text);
        }
        List<Object> tokens = new ArrayList<>();
        for (String token : text.split("[ \t\r\n]+")) {
            Object value = token.isEmpty() ? UNFIT : parsed(binding, token);
            if (value != UNFIT) {
                tokens.add(value);
            }
        }
        return tokens;
    }

    private Object parsed(Binding binding, String text) {
        if (binding.isReference && identified == null) {
            metReference = true;
            return UNFIT;
        }
        if (binding.isReference) {
            Object target = identified.get(text.trim());
            return binding.type.isInstance(target) ? target : unfit("the IDREF \"" + text + "\", which names nothing");
        }
        try {
            Object value = Lexical.parse(binding.adapted, text);
            return binding.adapter == null ? value : binding.adapter.unmarshal(value);
        } catch (Exception e) {
            return unfit("\"" + text + "\", which is no " + binding.type.getSimpleName());
        }
    }

    private Object unfit(String what) {
        LOG.warning(Types.schemaClass(owner).getSimpleName() + "." + property.field.getName() + " cannot take " + what);
        return UNFIT;
    }
}
