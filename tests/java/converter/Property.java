package standin;

import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import st4rt.convertor.empire.annotation.RdfProperty;

/** What the converter sees of a class: a field with a getter of exactly its name, or an annotated accessor. */
record Property(String name, Field field, Method getter, Method setter) {
    private static final ClassValue<List<Property>> OF_CLASS = new ClassValue<>() {
        @Override
        protected List<Property> computeValue(Class<?> type) {
            List<Property> found = new ArrayList<>();
            try {
                for (PropertyDescriptor bean : Introspector.getBeanInfo(type).getPropertyDescriptors()) {
                    Field field = bean.getReadMethod() == null ? null : field(type, bean.getName());
                    Property property = new Property(bean.getName(), field, bean.getReadMethod(), bean.getWriteMethod());
                    if (field != null || property.lifted() != null || property.lowered() != null) {
                        found.add(property);
                    }
                }
            } catch (IntrospectionException e) {
                throw new IllegalStateException(e);
            }
            return found;
        }
    };

    /** In alphabetical order. */
    static List<Property> of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> above = type; above != null; above = above.getSuperclass()) {
            Arrays.stream(above.getDeclaredFields()).filter(f -> !Modifier.isStatic(f.getModifiers())).forEach(fields::add);
        }
        return fields;
    }

    static Field field(Class<?> type, String name) {
        Field field = fields(type).stream().filter(own -> own.getName().equals(name)).findFirst().orElse(null);
        if (field != null) {
            field.setAccessible(true);
        }
        return field;
    }

    RdfProperty lifted() {
        return annotation(RdfProperty.class, field, getter);
    }

    RdfProperty lowered() {
        return annotation(RdfProperty.class, field, setter);
    }

    boolean isTransient() {
        return field != null && (Modifier.isTransient(field.getModifiers()) || has(field, "javax.persistence.Transient"));
    }

    static boolean has(AnnotatedElement element, String annotation) {
        return Arrays.stream(element.getAnnotations()).anyMatch(a -> a.annotationType().getName().endsWith(annotation));
    }

    Class<?> type() {
        return raw(generic());
    }

    boolean isList() {
        return List.class.isAssignableFrom(type());
    }

    Class<?> item() {
        return isList() ? raw(((ParameterizedType) generic()).getActualTypeArguments()[0]) : type();
    }

    Object get(Object owner) throws ReflectiveOperationException {
        return field == null || getter.isAnnotationPresent(RdfProperty.class) ? getter.invoke(owner) : field.get(owner);
    }

    void set(Object owner, Object value) throws ReflectiveOperationException {
        if (field == null) {
            setter.invoke(owner, value);
        } else {
            field.set(owner, value);
        }
    }

    private Type generic() {
        return field != null ? field.getGenericType() : getter != null ? getter.getGenericReturnType() : setter.getGenericParameterTypes()[0];
    }

    private static Class<?> raw(Type type) {
        if (type instanceof WildcardType wildcard) {
            return raw(wildcard.getUpperBounds()[0]);
        }
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    private static <A extends Annotation> A annotation(Class<A> type, AnnotatedElement... places) {
        for (AnnotatedElement place : places) {
            if (place != null && place.isAnnotationPresent(type)) {
                return place.getAnnotation(type);
            }
        }
        return null;
    }
}
