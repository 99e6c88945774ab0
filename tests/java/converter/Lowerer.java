package standin;

import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtNewConstructor;
import org.eclipse.rdf4j.model.IRI;
import org.eclipse.rdf4j.model.Literal;
import org.eclipse.rdf4j.model.Model;
import org.eclipse.rdf4j.model.Resource;
import org.eclipse.rdf4j.model.Value;
import org.eclipse.rdf4j.model.vocabulary.RDF;
import org.eclipse.rdf4j.model.vocabulary.XSD;
import org.eclipse.rdf4j.query.BindingSet;
import org.eclipse.rdf4j.query.QueryResults;
import org.eclipse.rdf4j.repository.RepositoryConnection;
import org.eclipse.rdf4j.repository.sail.SailRepository;
import org.eclipse.rdf4j.sail.memory.MemoryStore;
import st4rt.convertor.empire.annotation.Link;
import st4rt.convertor.empire.annotation.Queries;
import st4rt.convertor.empire.annotation.Query;
import st4rt.convertor.empire.annotation.RdfProperty;
import st4rt.convertor.empire.annotation.RdfsClass;
import st4rt.convertor.empire.annotation.SupportsRdfId;

/** RDF to objects. Where the converter's behaviour is not known, it does what would hurt most. */
final class Lowerer {
    private static final Map<Class<?>, Class<?>> SUBCLASSES = new HashMap<>();

    private final Setup setup;
    private final Model graph;
    private final Random random = new Random(1);
    /** A node is lowered once, whatever class a later field asks for. */
    private final Map<Value, Object> lowered = new HashMap<>();
    private RepositoryConnection store;

    Lowerer(Setup setup, Model graph) {
        this.setup = setup;
        this.graph = graph;
    }

    Object node(Resource node, Class<?> type) throws Exception {
        Setup.meet(type);
        Object object = subclass(type).getConstructor().newInstance();
        lowered.put(node, object);
        ((SupportsRdfId) object).setRdfId(new SupportsRdfId.URIKey(URI.create(node.stringValue())));
        Queries queries = type.getAnnotation(Queries.class);
        for (Query query : queries == null ? new Query[0] : queries.value()) {
            for (String output : query.outputs()) {
                Property.field(type, output).set(object, rows(query, node).get(0).getValue(output).stringValue());
            }
        }
        for (Property property : Property.of(type)) {
            if (property.lowered() != null) {
                fill(object, node, property);
            } else if (property.field() != null && property.type() != String.class) {
                throw new IllegalStateException(property.field() + " would be flattened");
            }
        }
        return object;
    }

    private void fill(Object object, Resource node, Property property) throws Exception {
        Query query = property.field() == null ? null : property.field().getAnnotation(Query.class);
        List<Object> values = new ArrayList<>();
        for (Value term : query == null ? terms(node, property.lowered()) : column(query, node)) {
            values.add(value(term, property));
        }
        if (values.size() > 1 && !property.isList()) {
            throw new IllegalStateException("several values for " + object.getClass().getName() + "." + property.name());
        }
        if (!values.isEmpty()) {
            property.set(object, property.isList() ? values : values.get(0));
        }
    }

    private List<Value> terms(Resource node, RdfProperty statement) {
        Value subject = node;
        for (Link link : statement.links()) {
            subject = objects(subject, Setup.iri(link.propertyName())).stream().findFirst().orElse(null);
        }
        return objects(subject, Setup.iri(statement.propertyName()));
    }

    private List<Value> objects(Value subject, IRI property) {
        List<Value> objects = new ArrayList<>();
        if (subject instanceof Resource node) {
            objects.addAll(graph.filter(node, property, null).objects());
        }
        Collections.shuffle(objects, random);
        return objects;
    }

    private Object value(Value term, Property property) throws Exception {
        if (term instanceof Literal literal) {
            boolean isPlain = literal.getDatatype().equals(XSD.STRING) || literal.getLanguage().isPresent();
            if (property.type() == String.class || property.item() == String.class && isPlain) {
                return literal.getLabel();
            } else if (property.type() == Integer.class) {
                return literal.intValue();
            }
            throw new IllegalStateException(literal + " does not fit " + property.field());
        }
        if (lowered.containsKey(term)) {
            return lowered.get(term);
        }
        return property.item() == URI.class ? URI.create(term.stringValue()) : node((Resource) term, indexed(term, property.item()));
    }

    private Class<?> indexed(Value node, Class<?> declared) {
        Class<?> chosen = declared;
        for (Value rdfClass : objects(node, RDF.TYPE)) {
            for (Class<?> candidate : setup.index) {
                if (chosen.isAssignableFrom(candidate) && Setup.iri(candidate.getAnnotation(RdfsClass.class).value()).equals(rdfClass)) {
                    chosen = candidate;
                }
            }
        }
        return chosen;
    }

    private List<Value> column(Query query, Resource node) {
        return rows(query, node).stream().map(row -> row.getValue(query.outputs()[0])).toList();
    }

    private List<BindingSet> rows(Query query, Resource node) {
        if (store == null) {
            store = new SailRepository(new MemoryStore()).getConnection();
            store.add(graph);
        }
        String text = setup.queries.get(query.name()).replace("??this", "<" + node + ">");
        return QueryResults.asList(store.prepareTupleQuery(text).evaluate());
    }

    /** The converter lowers into a subclass that it makes at run time, also of an abstract class. */
    private static Class<?> subclass(Class<?> type) throws Exception {
        if (!SUBCLASSES.containsKey(type)) {
            ClassPool pool = ClassPool.getDefault();
            CtClass made = pool.makeClass("standin.Lowered" + SUBCLASSES.size(), pool.get(type.getName()));
            made.addConstructor(CtNewConstructor.defaultConstructor(made));
            SUBCLASSES.put(type, made.toClass(Lowerer.class));
        }
        return SUBCLASSES.get(type);
    }
}
