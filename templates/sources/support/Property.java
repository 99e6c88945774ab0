package support;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.bind.annotation.XmlAnyAttribute;
import javax.xml.bind.annotation.XmlAnyElement;
import javax.xml.bind.annotation.XmlAttribute;
import javax.xml.bind.annotation.XmlElement;
import javax.xml.bind.annotation.XmlElementRef;
import javax.xml.bind.annotation.XmlElementRefs;
import javax.xml.bind.annotation.XmlElements;
import javax.xml.bind.annotation.XmlID;
import javax.xml.bind.annotation.XmlMixed;
import javax.xml.bind.annotation.XmlValue;
import javax.xml.namespace.QName;

/** A field of JAXB, with what the annotations on it or on its accessors say. */
final class Property {
    private static final Map<Field, Property> BY_FIELD = new ConcurrentHashMap<>();
    private static final Map<List<Class<?>>, Optional<Property>> BY_ANNOTATION = new ConcurrentHashMap<>();

    final Field field;
    final boolean isCollection;
    /** The values tell their own names: JAXBElements, root classes, DOM elements, and the texts between them. */
    final boolean holdsElements;
    final boolean isNillable;
    /** Null where the field holds several names. */
    final Binding only;

    private final List<Annotation> annotations = new ArrayList<>();
    /** Of {@code @XmlElements}, by local name. */
    private final Map<String, Binding> choices = new LinkedHashMap<>();

    private Property(Field field) {
        this.field = field;
        annotations.addAll(Arrays.asList(field.getAnnotations()));
        for (Method method : field.getDeclaringClass().getDeclaredMethods()) {
            if (method.getName().replaceFirst("^(get|is|set)", "").equalsIgnoreCase(field.getName())) {
                annotations.addAll(Arrays.asList(method.getAnnotations()));
            }
        }
        XmlElement element = annotation(XmlElement.class);
        XmlElements elements = annotation(XmlElements.class);
        isCollection = Collection.class.isAssignableFrom(field.getType());
        holdsElements = has(XmlElementRef.class) || has(XmlElementRefs.class) || has(XmlAnyElement.class) || has(XmlMixed.class);
        isNillable = element != null && element.nillable();
        boolean isTokens = isCollection && (has(XmlAttribute.class) || has(XmlValue.class));
        only = holdsElements || elements != null ? null : new Binding(itemClass(element), isTokens, null, this::annotation);
        for (XmlElement choice : elements == null ? new XmlElement[0] : elements.value()) {
            choices.put(choice.name(), new Binding(itemClass(choice), false, null, this::annotation));
        }
    }

    static Property of(RdfNode owner, String name) {
        return BY_FIELD.computeIfAbsent(Fields.find(owner, name), Property::new);
    }

    /** The map of undeclared attributes; null if the class has none. */
    static Property otherAttributes(Object owner) {
        return annotated(owner, XmlAnyAttribute.class);
    }

    /** The xs:ID; null if the class has none. */
    static Property id(Object owner) {
        return annotated(owner, XmlID.class);
    }

    private static Property annotated(Object owner, Class<? extends Annotation> annotation) {
        return BY_ANNOTATION.computeIfAbsent(Arrays.asList(owner.getClass(), annotation), key -> {
            for (Class<?> type = owner.getClass(); type != BoundNode.class && type != Object.class; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    Property property = new Property(field);
                    if (property.has(annotation)) {
                        field.setAccessible(true);
                        return Optional.of(property);
                    }
                }
            }
            return Optional.empty();
        }).orElse(null);
    }

    /** One value for each element or attribute. All the items of an xs:list are one value. */
    List<?> values(RdfNode owner) {
        Object held = Fields.get(owner, field);
        if (held == null) {
            boolean isNil = isNillable && !isCollection && annotation(XmlElement.class).required();
            return isNil ? Collections.singletonList(null) : Collections.emptyList();
        }
        return isCollection && !isTokens() ? new ArrayList<>((Collection<?>) held) : Collections.singletonList(held);
    }

    boolean isTokens() {
        return only != null && only.isTokens;
    }

    /** Null if JAXB knows no such element here. */
    Binding binding(String element) {
        if (only != null || element == null) {
            return only;
        }
        return holdsElements ? Registry.binding(field.getDeclaringClass(), element) : choices.get(QName.valueOf(element).getLocalPart());
    }

    /** The local name that {@code @XmlElements} gives to a value, by its closest class. */
    String choiceFor(Object value) {
        for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
            for (Map.Entry<String, Binding> choice : choices.entrySet()) {
                Class<?> chosen = choice.getValue().type;
                if (chosen == type || chosen.isInterface() && chosen.isInstance(value)) {
                    return choice.getKey();
                }
            }
        }
        return null;
    }

    private Class<?> itemClass(XmlElement element) {
        if (element != null && element.type() != XmlElement.DEFAULT.class && (has(XmlElements.class) || field.getType() == Object.class)) {
            return element.type();
        }
        if (!isCollection) {
            return field.getType();
        }
        Type type = field.getGenericType();
        type = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : Object.class;
        type = type instanceof WildcardType ? ((WildcardType) type).getUpperBounds()[0] : type;
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    private boolean has(Class<? extends Annotation> type) {
        return annotation(type) != null;
    }

    private <A extends Annotation> A annotation(Class<A> type) {
        return annotations.stream().filter(type::isInstance).map(type::cast).findFirst().orElse(null);
    }
}
