package st4rt.convertor.empire.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The property under which the values of a field or an accessor are stated. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface RdfProperty {
    String propertyName();

    Link[] links() default {};

    boolean isList() default false;

    String language() default "";

    String value() default "";

    boolean isXsdUri() default false;

    boolean jump2class() default false;

    String datatype() default "";
}
