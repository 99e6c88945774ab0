package support;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.bind.JAXBElement;
import javax.xml.bind.annotation.XmlElementDecl;

/** The elements that the ObjectFactory of a package declares. */
final class Elements {
    private static final Map<String, Elements> BY_PACKAGE = new ConcurrentHashMap<>();

    private final Map<String, Method> methods = new HashMap<>();
    private final Object factory;

    private Elements(Class<?> registry) {
        factory = Fields.create(registry);
        for (Method method : registry.getDeclaredMethods()) {
            XmlElementDecl declared = method.getAnnotation(XmlElementDecl.class);
            if (declared != null) {
                methods.put(declared.scope().getName() + " " + Types.name(registry, declared.namespace(), declared.name()), method);
            }
        }
    }

    static Elements beside(Class<?> type) {
        String registry = type.getPackage().getName() + ".ObjectFactory";
        if (!BY_PACKAGE.containsKey(registry)) {
            try {
                BY_PACKAGE.put(registry, new Elements(Class.forName(registry, true, type.getClassLoader())));
            } catch (ClassNotFoundException e) {
                throw new IllegalStateException(e);
            }
        }
        return BY_PACKAGE.get(registry);
    }

    /** The class of an element's content; null if the element is not declared. */
    Class<?> declaredType(Class<?> scope, String name) {
        Method method = find(scope, name);
        return method == null ? null : method.getParameterTypes()[0];
    }

    JAXBElement<?> create(Class<?> scope, String name, Object value) {
        try {
            return (JAXBElement<?>) find(scope, name).invoke(factory, value);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private Method find(Class<?> scope, String name) {
        Method local = methods.get(scope.getName() + " " + name);
        return local != null ? local : methods.get(XmlElementDecl.GLOBAL.class.getName() + " " + name);
    }
}
