package support;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.Function;
import javax.xml.bind.annotation.XmlIDREF;
import javax.xml.bind.annotation.XmlList;
import javax.xml.bind.annotation.adapters.XmlAdapter;
import javax.xml.bind.annotation.adapters.XmlJavaTypeAdapter;

/** How JAXB holds the content of one element or attribute. */
final class Binding {
    /** The class of the content, or of its items if it is an xs:list. */
    final Class<?> type;
    final boolean isTokens;
    final boolean isReference;
    final XmlAdapter<Object, Object> adapter;
    /** What the adapter turns into the content. */
    final Class<?> adapted;
    /** Makes the JAXBElement around the content; null if there is none. */
    final Method factory;

    @SuppressWarnings("unchecked")
    Binding(Class<?> type, boolean isTokens, Method factory, Function<Class<? extends Annotation>, Annotation> annotations) {
        XmlJavaTypeAdapter declared = (XmlJavaTypeAdapter) annotations.apply(XmlJavaTypeAdapter.class);
        this.type = type;
        this.isTokens = isTokens || annotations.apply(XmlList.class) != null;
        this.isReference = annotations.apply(XmlIDREF.class) != null;
        this.adapter = declared == null ? null : Fields.create(declared.value());
        this.adapted = declared == null ? type : valueType(declared.value());
        this.factory = factory;
    }

    /** The binding that a method of an ObjectFactory declares. */
    static Binding of(Method factory) {
        Type content = factory.getGenericParameterTypes()[0];
        boolean isTokens = raw(content) == List.class;
        return new Binding(raw(isTokens ? ((ParameterizedType) content).getActualTypeArguments()[0] : content), isTokens, factory, factory::getAnnotation);
    }

    /** The binding of a class that is an element itself. */
    static Binding of(Class<?> root) {
        return new Binding(root, false, null, annotation -> null);
    }

    boolean isAnyType() {
        return type == Object.class && !isReference;
    }

    private static Class<?> valueType(Class<?> adapter) {
        for (Method method : adapter.getMethods()) {
            if (method.getName().equals("marshal") && !method.isBridge()) {
                return method.getReturnType();
            }
        }
        return String.class;
    }

    private static Class<?> raw(Type type) {
        Type raw = type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
        return raw instanceof Class ? (Class<?>) raw : Object.class;
    }
}
