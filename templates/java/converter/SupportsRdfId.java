package st4rt.convertor.empire.annotation;

import java.net.URI;

/** An object that knows the name of its node. */
@SuppressWarnings("rawtypes")
public interface SupportsRdfId {
    RdfKey getRdfId();

    void setRdfId(RdfKey id);

    interface RdfKey<T> {
        T value();
    }

    final class URIKey implements RdfKey<URI> {
        private final URI uri;

        public URIKey(URI uri) {
            this.uri = uri;
        }

        @Override
        public URI value() {
            return uri;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof URIKey && uri.equals(((URIKey) other).uri);
        }

        @Override
        public int hashCode() {
            return uri.hashCode();
        }

        @Override
        public String toString() {
            return String.valueOf(uri);
        }
    }

    final class BNodeKey implements RdfKey<String> {
        private final String label;

        public BNodeKey(String label) {
            this.label = label;
        }

        @Override
        public String value() {
            return label;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof BNodeKey && label.equals(((BNodeKey) other).label);
        }

        @Override
        public int hashCode() {
            return label.hashCode();
        }

        @Override
        public String toString() {
            return String.valueOf(label);
        }
    }
}
