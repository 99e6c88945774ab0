package standin;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import st4rt.convertor.empire.annotation.Link;
import st4rt.convertor.empire.annotation.NamedGraph;
import st4rt.convertor.empire.annotation.Queries;
import st4rt.convertor.empire.annotation.Query;
import st4rt.convertor.empire.annotation.RdfId;
import st4rt.convertor.empire.annotation.RdfProperty;
import st4rt.convertor.empire.annotation.RdfsClass;
import st4rt.convertor.empire.annotation.SupportsRdfId;

/** Checks compiled classes, by reflection, for all on which the converter throws or loses data. */
final class Contract {
    /** Each is a rule, a tab and a place. */
    final Set<String> faults = new TreeSet<>();

    private final Setup setup;
    private final Map<String, String> prefixes = new HashMap<>(Setup.PRESET);
    private final Set<Class<?>> held = new HashSet<>();

    Contract(Setup setup, List<Class<?>> classes) {
        this.setup = setup;
        for (Class<?> type : classes) {
            Setup.prefixesOf(type).forEach((prefix, iri) -> need(iri.equals(prefixes.computeIfAbsent(prefix, p -> iri)), "prefix-clash", prefix));
        }
        List<Class<?>> nodes = classes.stream().filter(type -> type.isAnnotationPresent(RdfsClass.class)).toList();
        nodes.forEach(this::node);
        classes.stream().filter(type -> !Modifier.isAbstract(type.getModifiers())).forEach(this::subclass);
    }

    private void need(boolean holds, String rule, Object place) {
        if (!holds) {
            faults.add(rule + "\t" + place);
        }
    }

    private void node(Class<?> type) {
        name(type.getAnnotation(RdfsClass.class).value(), type);
        need(SupportsRdfId.class.isAssignableFrom(type), "no-rdf-id", type);
        need(!type.isAnnotationPresent(NamedGraph.class), "named-graph", type);
        boolean hasConstructor = Arrays.stream(type.getConstructors()).anyMatch(made -> made.getParameterCount() == 0);
        need(hasConstructor && Modifier.isPublic(type.getModifiers()) && !Modifier.isFinal(type.getModifiers()), "no-instance", type);
        List<Field> fields = Property.fields(type);
        need(fields.stream().filter(field -> field.isAnnotationPresent(RdfId.class)).count() < 2, "two-keys", type);
        List<Property> properties = Property.of(type);
        Set<Field> seen = new HashSet<>(properties.stream().map(Property::field).toList());
        for (Field field : fields) {
            need(!field.isAnnotationPresent(RdfProperty.class) || seen.contains(field), "hidden-field", field);
            need(field.getType() != SupportsRdfId.RdfKey.class || Property.has(field, "XmlTransient"), "id-in-xml", field);
            need(!field.getName().equals("handler"), "handler", field);
        }
        Set<String> outputs = queries(type, fields);
        Set<String> routes = new HashSet<>();
        for (Property property : properties) {
            String place = type.getName() + "." + property.name();
            if (property.lifted() == null) {
                need(outputs.contains(property.name()), "not-annotated", place);
            } else if (!(property.isTransient() && property.lifted().propertyName().endsWith("ignore"))) {
                statement(property, place);
                RdfProperty read = property.lowered();
                // Lowering follows properties alone, so each must lead to one field.
                need(read == null || routes.add(read.links().length > 0 ? read.links()[0].propertyName() : read.propertyName()), "shared-property", place);
            }
        }
    }

    private Set<String> queries(Class<?> type, List<Field> fields) {
        Set<String> outputs = new HashSet<>();
        Queries declared = type.getAnnotation(Queries.class);
        List<Query> queries = new ArrayList<>(declared == null ? List.of() : List.of(declared.value()));
        for (Query query : queries) {
            outputs.addAll(List.of(query.outputs()));
        }
        outputs.forEach(output -> need(Property.field(type, output) != null, "query", output));
        fields.stream().filter(field -> field.isAnnotationPresent(Query.class)).forEach(field -> queries.add(field.getAnnotation(Query.class)));
        for (Query query : queries) {
            need(query.type() == Query.QueryType.Lowering && setup.queries.getOrDefault(query.name(), "").contains("select"), "query", query.name());
        }
        return outputs;
    }

    private void statement(Property property, String place) {
        RdfProperty statement = property.lifted();
        name(statement.propertyName(), place);
        name(statement.datatype(), place);
        for (Link link : statement.links()) {
            name(link.propertyName(), place);
            name(link.rdfType(), place);
            need(link.nodeType() != Link.NodeType.Shared, "shared-link", place);
        }
        need(!statement.isList(), "rdf-list", place);
        need(statement.value().isEmpty(), "marker", place);
        Class<?> item = property.item();
        if (item.isAnnotationPresent(RdfsClass.class)) {
            held.add(item);
            need(statement.datatype().isEmpty(), "value-type", place);
            need(!property.isList() || !Property.has(item, "XmlType") || hasPosition(item), "lost-order", place);
        } else {
            // An Integer respells `01`, so it will do only for what never was in the XML.
            boolean isOurs = property.field() == null || Property.has(property.field(), "XmlTransient")
                || !Property.has(property.field().getDeclaringClass(), "XmlType");
            need(item == String.class || isOurs && (item == URI.class || item == Integer.class), "value-type", place);
            need(!property.isList() || isOurs || !Property.has(property.field(), "XmlElement"), "lost-order", place);
            need(!property.isList() || statement.datatype().isEmpty() || property.lowered() == null, "value-type", place);
        }
    }

    private static boolean hasPosition(Class<?> type) {
        return Property.of(type).stream().anyMatch(own -> own.lifted() != null && own.lifted().propertyName().endsWith("#position"));
    }

    private void name(String name, Object place) {
        boolean isIri = name.matches("(https?://|urn:).*");
        need(name.isEmpty() || isIri || prefixes.containsKey(name.split(":")[0]), "undeclared-prefix", place);
    }

    /** A type that can stand for another has to be in the index, itself or by a subclass that adds no field. */
    private void subclass(Class<?> type) {
        boolean standsIn = false;
        for (Class<?> above = type.getSuperclass(); above != null; above = above.getSuperclass()) {
            standsIn |= held.contains(above) && Property.has(type, "XmlType");
        }
        if (standsIn) {
            need(type.isAnnotationPresent(RdfsClass.class), "no-class", type);
            boolean addsNothing = type.getDeclaredFields().length == 0 && Property.has(type, "XmlRootElement");
            boolean hasDeputy = Arrays.stream(type.getDeclaredClasses()).anyMatch(inner -> inner.getSuperclass() == type && setup.index.contains(inner));
            need(addsNothing || hasDeputy || setup.index.contains(type), "not-indexed", type);
        }
    }
}
