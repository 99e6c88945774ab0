package st4rt.convertor.empire.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An intermediate node between a parent and the property of a field. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Link {
    enum NodeType { Anonymous, Shared }

    String propertyName();

    NodeType nodeType() default NodeType.Anonymous;

    String sharedID() default "";

    String rdfType() default "";
}
