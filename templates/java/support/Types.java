package support;

import java.lang.reflect.Modifier;
import javax.xml.bind.annotation.XmlRootElement;
import javax.xml.bind.annotation.XmlSchema;
import javax.xml.bind.annotation.XmlType;
import javax.xml.namespace.QName;
import st4rt.convertor.empire.annotation.RdfsClass;

/** What the annotations of a class say about its schema type. */
final class Types {
    static final String XSI = "http://www.w3.org/2001/XMLSchema-instance";
    static final String NIL = "{" + XSI + "}nil";
    static final String TYPE = "{" + XSI + "}type";
    static final String SCHEMA_LOCATION = "{" + XSI + "}schemaLocation";
    static final String NO_NAMESPACE_SCHEMA_LOCATION = "{" + XSI + "}noNamespaceSchemaLocation";

    private static final String DEFAULT = "##default";
    private static final ClassValue<Class<?>> SCHEMA_CLASS = new ClassValue<Class<?>>() {
        @Override
        protected Class<?> computeValue(Class<?> type) {
            for (Class<?> above = type; above != null; above = above.getSuperclass()) {
                if (above.isAnnotationPresent(XmlType.class)) {
                    return above;
                }
            }
            return type;
        }
    };

    private Types() {
    }

    /** The class of the schema type. What the converter lowers is an instance of a subclass made at run time. */
    static Class<?> schemaClass(Object node) {
        return SCHEMA_CLASS.get(node.getClass());
    }

    static boolean isDerived(Class<?> type) {
        return type.getSuperclass().isAnnotationPresent(XmlType.class);
    }

    static boolean isConcreteNode(Class<?> type) {
        return RdfNode.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers());
    }

    static String rdfClass(Class<?> type) {
        RdfsClass annotation = type.getAnnotation(RdfsClass.class);
        return annotation == null ? type.getName() : annotation.value();
    }

    /** The qualified name of the type; null if it is anonymous. */
    static String typeName(Class<?> type) {
        XmlType annotation = type.getAnnotation(XmlType.class);
        return annotation == null || annotation.name().isEmpty() ? null : name(type, annotation.namespace(), annotation.name());
    }

    /** As {@link #typeName}, but the class of a root element stands for the type that it extends. */
    static String nearestTypeName(Class<?> type) {
        return typeName(type) == null && isDerived(type) ? typeName(type.getSuperclass()) : typeName(type);
    }

    /** The class itself or its nearest ancestor that stands for a root element; null if there is none. */
    static Class<?> rootClass(Class<?> type) {
        return type == null || type.isAnnotationPresent(XmlRootElement.class) ? type : rootClass(type.getSuperclass());
    }

    static String rootName(Class<?> type) {
        XmlRootElement annotation = type.getAnnotation(XmlRootElement.class);
        return name(type, annotation.namespace(), annotation.name());
    }

    static String name(Class<?> type, String namespace, String local) {
        XmlSchema schema = type.getPackage().getAnnotation(XmlSchema.class);
        String inherited = schema == null ? "" : schema.namespace();
        return new QName(namespace.equals(DEFAULT) ? inherited : namespace, local).toString();
    }
}
