package support;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fields by name. A list and a single value are handled alike. */
final class Fields {
    private static final ClassValue<Map<String, Field>> BY_NAME = new ClassValue<Map<String, Field>>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
            Map<String, Field> fields = new HashMap<>();
            if (type != Resource.class) {
                fields.putAll(get(type.getSuperclass()));
            }
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    fields.put(field.getName(), field);
                }
            }
            return fields;
        }
    };

    private Fields() {
    }

    static Field find(Resource owner, String name) {
        Field field = BY_NAME.get(Types.schemaClass(owner)).get(name);
        if (field == null) {
            throw new IllegalStateException(owner.getClass().getName() + " has no field " + name);
        }
        return field;
    }

    static boolean isList(Field field) {
        return field.getType() == List.class;
    }

    static Class<?> itemClass(Field field) {
        return isList(field) ? argument(field.getGenericType()) : field.getType();
    }

    private static Class<?> argument(Type generic) {
        Type type = ((ParameterizedType) generic).getActualTypeArguments()[0];
        type = type instanceof WildcardType ? ((WildcardType) type).getUpperBounds()[0] : type;
        return (Class<?>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
    }

    static List<?> values(Resource owner, String name) {
        Object value = get(owner, find(owner, name));
        if (value == null) {
            return Collections.emptyList();
        }
        return value instanceof List ? (List<?>) value : Collections.singletonList(value);
    }

    @SuppressWarnings("unchecked")
    static void add(Resource owner, String name, Object value) {
        Field field = find(owner, name);
        Object held = get(owner, field);
        if (held == null) {
            set(owner, field, isList(field) ? listOf(value) : value);
        } else if (isList(field)) {
            ((List<Object>) held).add(value);
        }
    }

    static Object get(Resource owner, Field field) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static void set(Resource owner, Field field, Object value) {
        try {
            if (value != null || !field.getType().isPrimitive()) {
                field.set(owner, value);
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static <T> T create(Class<T> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The same node as an instance of one of its superclasses. */
    static RdfNode narrowed(RdfNode node, Class<?> type) {
        RdfNode copy = (RdfNode) create(type);
        for (Field field : BY_NAME.get(type).values()) {
            set(copy, field, get(node, field));
        }
        return copy;
    }

    /** A list of the one value, or null for none. */
    static <T> List<T> listOf(T value) {
        return value == null ? null : new ArrayList<>(Collections.singletonList(value));
    }

    static <T> T first(List<T> values) {
        return values == null || values.isEmpty() ? null : values.get(0);
    }
}
