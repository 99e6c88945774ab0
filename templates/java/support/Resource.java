package support;

import java.net.URI;
import java.util.List;
import javax.xml.bind.annotation.XmlTransient;
import st4rt.convertor.empire.annotation.RdfProperty;
import st4rt.convertor.empire.annotation.RdfsClass;
import st4rt.convertor.empire.annotation.SupportsRdfId;

/** Anything that the converter writes as a node. The nodes inside link chains extend this class directly. */
@XmlTransient
@RdfsClass("http://www.w3.org/2000/01/rdf-schema#Resource")
@SuppressWarnings("rawtypes")
public abstract class Resource implements SupportsRdfId {
    @XmlTransient
    private RdfKey rdfKey;

    /**
     * The order of this node's values, each as a position, a space and the text or IRI. It is for other standards, which
     * cannot reach the entries that say the same.
     */
    @XmlTransient
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#order")
    protected List<String> layoutOrder;

    public List<String> getLayoutOrder() { return layoutOrder; }

    @Override
    @XmlTransient
    public RdfKey getRdfId() {
        return rdfKey;
    }

    @Override
    public void setRdfId(RdfKey id) {
        rdfKey = id;
    }

    /** The id as it stands, without what subclasses do in {@link #getRdfId}. */
    final String id() {
        return rdfKey == null ? null : String.valueOf(rdfKey.value());
    }

    final void name(String iri) {
        rdfKey = new URIKey(URI.create(iri));
    }
}
