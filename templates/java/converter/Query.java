package st4rt.convertor.empire.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A query of sparql_queries.xml. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface Query {
    enum QueryType { Lifting, Lowering }

    String name();

    int limit() default 100000;

    String[] inputs() default {};

    String[] outputs() default {};

    QueryType type() default QueryType.Lifting;
}
