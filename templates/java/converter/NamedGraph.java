package st4rt.convertor.empire.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The graph from which a node is lowered. */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface NamedGraph {
    enum NamedGraphType { Instance, Static }

    NamedGraphType type() default NamedGraphType.Instance;

    String value() default "http://st4rt.eu/ontologies/st4rt/message";
}
