package support;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** How the instances of one class are lifted, inherited members included. */
public final class Shape {
    /** A text that is made of several slots. */
    static final class Composite {
        final Template template;
        final List<Slot> slots = new ArrayList<>();
        final Meaning meaning;

        Composite(String template, Meaning meaning) {
            this.template = new Template(template);
            this.meaning = meaning;
        }
    }

    private static final Map<Class<?>, Shape> BY_CLASS = new ConcurrentHashMap<>();

    final Class<?> type;
    final List<Slot> slots = new ArrayList<>();
    /** With the flattened ones. */
    final List<Slot> everySlot = new ArrayList<>();
    final List<Meaning> constants = new ArrayList<>();
    final List<Composite> joins = new ArrayList<>();
    final Set<String> forbidden = new HashSet<>();
    /** The fields of the node that only the converter uses. */
    final Set<String> mirrors = new HashSet<>();
    Composite identity;

    private final Map<String, Slot> byName = new HashMap<>();

    private Shape(Class<?> type) {
        this.type = type;
    }

    static Shape of(RdfNode node) {
        Class<?> type = Types.schemaClass(node);
        Shape shape = BY_CLASS.get(type);
        if (shape == null) {
            shape = new Shape(type);
            node.describe(shape);
            BY_CLASS.put(type, shape);
        }
        return shape;
    }

    public void add(Slot slot) {
        slots.add(slot);
        register(slot, false);
    }

    /** State this about each node. */
    public void constant(Meaning constant) {
        constants.add(register(constant));
    }

    /** State this about the nodes of exactly this class. */
    public void constant(Class<?> only, Meaning constant) {
        register(constant);
        if (only == type) {
            constants.add(constant);
        }
    }

    /** State several slots as one value. */
    public void join(Meaning meaning, String template, String... names) {
        joins.add(composite(template, register(meaning), names));
    }

    /** Name each node by these slots. The class has a field {@code rdfIri} for the result. */
    public void identity(String template, String... names) {
        identity = composite(template, null, names);
    }

    /** A restriction has taken these slots away. */
    public void forbid(String... names) {
        forbidden.addAll(Arrays.asList(names));
    }

    private Composite composite(String template, Meaning meaning, String[] names) {
        Composite composite = new Composite(template, meaning);
        for (String name : names) {
            composite.slots.add(byName.get(name));
        }
        return composite;
    }

    private void register(Slot slot, boolean isFlattened) {
        everySlot.add(slot);
        if (slot.local != null) {
            byName.put(slot.local, slot);
            if (isFlattened || !slot.local.equals(slot.field)) {
                mirrors.add(slot.local);
            }
        }
        for (List<Meaning> meanings : Arrays.asList(slot.meanings, slot.constants, Arrays.asList(slot.marker, slot.count))) {
            for (Meaning meaning : meanings) {
                register(meaning);
            }
        }
        for (Slot child : slot.children) {
            register(child, true);
        }
    }

    private Meaning register(Meaning meaning) {
        if (meaning != null && !meaning.isInPlace) {
            mirrors.add(meaning.path.get(0));
        }
        return meaning;
    }
}
