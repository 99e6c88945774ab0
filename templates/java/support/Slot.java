package support;

import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** How one member is lifted: its field for JAXB, the mirror of its local form, and its meanings. */
public final class Slot {
    enum Kind { TEXT, NODE, FLATTENED, WILDCARD, IGNORED }

    /** The name of the field that JAXB fills. */
    public final String field;

    final Kind kind;
    final List<Slot> children;
    final List<Meaning> meanings = new ArrayList<>();
    final List<Meaning> constants = new ArrayList<>();
    List<String> elements = Collections.emptyList();
    List<Slot> inner = Collections.emptyList();
    String local;
    Pattern stable;
    Template split;
    Meaning marker;
    Meaning count;
    String fallback;
    String supplied = "";
    URI iri;
    int run = -1;
    boolean keepsLocal;
    boolean repeated;
    boolean ordered;
    boolean substitutes;
    boolean tokens;
    boolean contested;
    boolean lowers = true;

    private Slot(Kind kind, String field, Slot... children) {
        this.kind = kind;
        this.field = field;
        this.children = Arrays.asList(children);
    }

    /** An attribute, a text, or an element of a simple type or of xs:anyType. */
    public static Slot text(String field) {
        return new Slot(Kind.TEXT, field);
    }

    public static Slot node(String field) {
        return new Slot(Kind.NODE, field);
    }

    /** An element whose members are stated on the parent. Their fields for JAXB are those of the element's class. */
    public static Slot flattened(String field, Slot... children) {
        return new Slot(Kind.FLATTENED, field, children);
    }

    public static Slot wildcard(String field) {
        return new Slot(Kind.WILDCARD, field);
    }

    public static Slot ignored(String field) {
        return new Slot(Kind.IGNORED, field);
    }

    /** The strings of a table that is too long to be written as arguments. Each ends with the character 0. */
    public static String[] unpack(String... pieces) {
        String[] strings = String.join("", pieces).split("\0", -1);
        return Arrays.copyOf(strings, strings.length - 1);
    }

    /** The qualified names of the member's elements, where the field does not tell them. */
    public Slot elements(String... names) {
        elements = Arrays.asList(names);
        return this;
    }

    /** The elements of a substitution group: the RDF says which one stood there. */
    public Slot substitutes(String... names) {
        substitutes = true;
        return elements(names);
    }

    /** The field holds other members too. Those with the same number may come in any order. */
    public Slot run(int number) {
        run = number;
        return this;
    }

    public Slot repeated() {
        repeated = true;
        return ordered();
    }

    public Slot ordered() {
        ordered = true;
        return this;
    }

    /** The mirror of the local form, which is always written. It may be the field of JAXB itself. */
    public Slot local(String mirror) {
        keepsLocal = true;
        return localIfNeeded(mirror);
    }

    /** The mirror of the local form, for what the meanings would not give back. */
    public Slot localIfNeeded(String mirror) {
        local = mirror;
        return this;
    }

    /** The property of a flattened element's local form, by which its undeclared attributes refer to it. */
    public Slot iri(String text) {
        iri = URI.create(text);
        return this;
    }

    /** The texts that RDF tools do not respell. */
    public Slot stable(String regex) {
        stable = Pattern.compile(regex);
        return this;
    }

    public Slot means(Meaning meaning) {
        meanings.add(meaning);
        return this;
    }

    /** The fields of the template go to the meanings, one each. */
    public Slot split(String template) {
        split = new Template(template);
        return this;
    }

    public Slot tokens() {
        tokens = true;
        return this;
    }

    /** The members that lead from a wrapper to the values of the meanings. */
    public Slot inner(Slot... path) {
        inner = Arrays.asList(path);
        return this;
    }

    public Slot marker(Meaning constant) {
        marker = constant;
        return this;
    }

    public Slot constant(Meaning constant) {
        constants.add(constant);
        return this;
    }

    public Slot count(Meaning meaning) {
        count = meaning;
        return this;
    }

    /** What lowering writes where the graph has no value. */
    public Slot orElse(String text) {
        fallback = text;
        return this;
    }

    /** The schema's default, which the meanings state for an empty element. */
    public Slot ifEmpty(String text) {
        supplied = text;
        return this;
    }

    /** Another member of the node may write where this one reads. */
    public Slot contested() {
        contested = true;
        return this;
    }

    /** An earlier member takes the values of the meanings. */
    public Slot yielding() {
        lowers = false;
        return this;
    }

    /** The name by which keys, joins and restrictions refer to the slot. */
    String name() {
        return local == null ? field : local;
    }

    /** Whether this is the text between the elements of a field that holds both. */
    boolean isMixedText() {
        return run >= 0 && elements.isEmpty() && kind != Kind.WILDCARD;
    }
}
