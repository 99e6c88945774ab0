package support;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where among the mirror fields a value is stated, and how a text becomes that value. */
public final class Meaning {
    /** A statement about a link node. */
    static final class Stamp {
        final int hop;
        final String field;
        final String text;
        final boolean selects;

        Stamp(int hop, String field, String text, boolean selects) {
            this.hop = hop;
            this.field = field;
            this.text = text;
            this.selects = selects;
        }
    }

    final List<String> path;
    final List<Stamp> stamps = new ArrayList<>();
    String constant;
    String queryField;
    boolean readable = true;
    boolean isInPlace;

    private final Map<String, String> codes = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private Template reference;
    private boolean trims;

    private Meaning(String[] path) {
        this.path = Arrays.asList(path);
    }

    /** The fields that hold the link nodes, and last the one that holds the value. */
    public static Meaning at(String... path) {
        return new Meaning(path);
    }

    /** Lifting states this about a link node, counted from 0, and lowering follows only the nodes that have it. */
    public Meaning where(int hop, String field, String text) {
        stamps.add(new Stamp(hop, field, text, true));
        return this;
    }

    /** Lifting states this class of a link node. */
    public Meaning typed(int hop, String field, String iri) {
        stamps.add(new Stamp(hop, field, iri, false));
        return this;
    }

    /** The value comes from the mapping, not from the message. */
    public Meaning is(String text) {
        constant = text;
        return this;
    }

    public Meaning trimmed() {
        trims = true;
        return this;
    }

    /** Each XML value, followed by its individual or its other code. */
    public Meaning codes(String... pairs) {
        for (int i = pairs.length - 2; i >= 0; i -= 2) {
            codes.put(pairs[i], pairs[i + 1]);
            texts.put(pairs[i + 1], pairs[i]);
        }
        return trimmed();
    }

    public Meaning reference(String template) {
        reference = new Template(template);
        return trimmed();
    }

    /** The field is that of JAXB, and has the values already. */
    public Meaning inPlace() {
        isInPlace = true;
        return this;
    }

    /** A lowering query fills this field: with nodes, or with an equals sign and the texts, spaces between them. */
    public Meaning queried(String field) {
        queryField = field;
        return this;
    }

    /** The converter does not fill the fields of the path when it lowers. */
    public Meaning unreadable() {
        readable = false;
        return this;
    }

    /** The value for a text, or null if it has none. */
    String encode(String text) {
        String value = trims ? text.trim() : text;
        if (value.isEmpty()) {
            return null;
        }
        return !codes.isEmpty() ? codes.get(value) : reference != null ? reference.toIri(Collections.singletonList(value)) : value;
    }

    /** The text for a value, or null if it has none. */
    String decode(String value) {
        return !codes.isEmpty() ? texts.get(value) : reference != null ? Fields.first(reference.fromIri(value)) : value;
    }
}
