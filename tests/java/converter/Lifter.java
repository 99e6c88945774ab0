package standin;

import java.net.URI;
import java.util.List;
import java.util.UUID;
import org.eclipse.rdf4j.model.IRI;
import org.eclipse.rdf4j.model.Model;
import org.eclipse.rdf4j.model.Value;
import org.eclipse.rdf4j.model.ValueFactory;
import org.eclipse.rdf4j.model.impl.LinkedHashModel;
import org.eclipse.rdf4j.model.impl.SimpleValueFactory;
import org.eclipse.rdf4j.model.vocabulary.RDF;
import st4rt.convertor.empire.annotation.Link;
import st4rt.convertor.empire.annotation.RdfProperty;
import st4rt.convertor.empire.annotation.RdfsClass;
import st4rt.convertor.empire.annotation.SupportsRdfId;

/** Objects to RDF. It throws on each part of the converter that generated classes must not depend on. */
final class Lifter {
    private static final String INSTANCES = "http://it2rail.org/id/";
    private static final ValueFactory RDF4J = SimpleValueFactory.getInstance();

    final Model graph = new LinkedHashModel();

    IRI node(Object object) throws ReflectiveOperationException {
        Setup.meet(object.getClass());
        RdfsClass rdfsClass = object.getClass().getAnnotation(RdfsClass.class);
        if (rdfsClass == null || !(object instanceof SupportsRdfId named)) {
            throw new IllegalStateException(object.getClass() + " cannot be a node");
        }
        if (named.getRdfId() == null) {
            named.setRdfId(new SupportsRdfId.URIKey(URI.create(fresh().stringValue())));
        }
        IRI node = RDF4J.createIRI(named.getRdfId().value().toString());
        if (graph.add(node, RDF.TYPE, Setup.iri(rdfsClass.value()))) {
            fields(object, node);
        }
        return node;
    }

    private void fields(Object object, IRI node) throws ReflectiveOperationException {
        for (Property property : Property.of(object.getClass())) {
            RdfProperty statement = property.lifted();
            if (property.isTransient() || statement == null && property.field() == null) {
                continue;
            }
            Object held = property.get(object);
            if (statement == null) {
                if (held != null && !(held instanceof String)) {
                    throw new IllegalStateException(property.field() + " would be flattened");
                }
                continue;
            }
            if (statement.isList() || !statement.value().isEmpty()) {
                throw new IllegalStateException(property.name() + " has isList or a marker");
            }
            IRI subject = chain(node, statement.links());
            for (Object value : held == null ? List.of() : held instanceof List<?> list ? list : List.of(held)) {
                if (!"".equals(value)) {
                    graph.add(subject, Setup.iri(statement.propertyName()), term(value, statement));
                }
            }
        }
    }

    private IRI chain(IRI start, Link[] links) {
        IRI subject = start;
        for (Link link : links) {
            IRI next = link.nodeType() == Link.NodeType.Shared ? RDF4J.createIRI(INSTANCES + link.sharedID()) : fresh();
            graph.add(subject, Setup.iri(link.propertyName()), next);
            if (!link.rdfType().isEmpty()) {
                graph.add(next, RDF.TYPE, Setup.iri(link.rdfType()));
            }
            subject = next;
        }
        return subject;
    }

    private Value term(Object value, RdfProperty statement) throws ReflectiveOperationException {
        if (!statement.datatype().isEmpty()) {
            return RDF4J.createLiteral(value.toString(), Setup.iri(statement.datatype()));
        } else if (value instanceof String text) {
            return statement.language().isEmpty() ? RDF4J.createLiteral(text) : RDF4J.createLiteral(text, statement.language());
        } else if (value instanceof Integer number) {
            return RDF4J.createLiteral(number);
        }
        return value instanceof URI ? RDF4J.createIRI(value.toString()) : node(value);
    }

    private static IRI fresh() {
        return RDF4J.createIRI(INSTANCES + UUID.randomUUID().toString().replace("-", ""));
    }
}
