package support;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import javax.xml.bind.JAXBContext;
import javax.xml.bind.JAXBException;
import javax.xml.bind.Marshaller;
import javax.xml.bind.annotation.XmlElementDecl;
import javax.xml.bind.annotation.XmlRootElement;
import javax.xml.transform.dom.DOMResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** The elements that the classes declare, in all their packages. */
final class Registry {
    /** Each ObjectFactory, and the classes that none of them makes. */
    private static final String[] NAMES = {/* CLASSES */};
    private static final Class<?>[] CLASSES = new Class<?>[NAMES.length];
    private static final Map<String, Binding> BINDINGS = new HashMap<>();
    private static final String GLOBAL = XmlElementDecl.GLOBAL.class.getName() + " ";

    private static JAXBContext context;

    static {
        for (int i = 0; i < NAMES.length; i++) {
            try {
                CLASSES[i] = Class.forName(NAMES[i]);
            } catch (ClassNotFoundException e) {
                throw new IllegalStateException(e);
            }
            addRoot(CLASSES[i]);
            for (Method method : CLASSES[i].getDeclaredMethods()) {
                XmlElementDecl declared = method.getAnnotation(XmlElementDecl.class);
                addRoot(method.getReturnType());
                if (declared != null) {
                    BINDINGS.put(declared.scope().getName() + " " + Types.name(CLASSES[i], declared.namespace(), declared.name()), Binding.of(method));
                }
            }
        }
    }

    private Registry() {
    }

    private static void addRoot(Class<?> type) {
        if (type.isAnnotationPresent(XmlRootElement.class)) {
            BINDINGS.put(GLOBAL + rootName(type), Binding.of(type));
        }
    }

    /** The element that a class or its nearest ancestor stands for. */
    static String rootName(Class<?> type) {
        Class<?> root = Types.rootClass(type);
        return Types.rootName(root).replace("##default", java.beans.Introspector.decapitalize(root.getSimpleName()));
    }

    /** Null if the element is not declared. */
    static Binding binding(Class<?> scope, String element) {
        Binding local = BINDINGS.get(scope.getName() + " " + element);
        return local != null ? local : BINDINGS.get(GLOBAL + element);
    }

    /** An element that JAXB has made objects of, although the schema has a wildcard or xs:anyType in its place. */
    static synchronized Element toDom(Object element) {
        try {
            if (context == null) {
                context = JAXBContext.newInstance(CLASSES);
            }
            Marshaller marshaller = context.createMarshaller();
            // The target of an IDREF may lie outside of this element.
            marshaller.setEventHandler(event -> event instanceof javax.xml.bind.NotIdentifiableEvent);
            DOMResult result = new DOMResult();
            marshaller.marshal(element, result);
            return ((Document) result.getNode()).getDocumentElement();
        } catch (JAXBException e) {
            throw new IllegalStateException(e);
        }
    }
}
