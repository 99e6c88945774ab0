package support;

import java.lang.reflect.Field;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import st4rt.convertor.empire.annotation.RdfProperty;

/** Fills the mirror fields of one node from its XML. A second run gives the same values and the same names. */
final class Lifting {
    private static final String INSTANCES = "http://it2rail.org/id/";

    private final RdfNode node;
    private final Shape shape;
    private final Map<String, Resource> linkNodes = new HashMap<>();
    private final Map<Slot, String> texts = new IdentityHashMap<>();
    /** Null until the first xs:QName. */
    private Map<String, String> prefixes;
    private int named;
    private int position;

    Lifting(RdfNode node) {
        this.node = node;
        this.shape = Shape.of(node);
    }

    void run() {
        for (String mirror : shape.mirrors) {
            Fields.set(node, Fields.find(node, mirror), null);
        }
        node.layoutEmpty = null;
        node.layoutOrder = null;
        node.layoutAttribute = null;
        attributes();
        for (Meaning constant : shape.constants) {
            state(constant, constant.constant);
        }
        members(node, shape.slots);
        for (Shape.Composite join : shape.joins) {
            String text = join.template.join(fieldsOf(join));
            state(join.meaning, text == null ? null : join.meaning.encode(text));
        }
        if (shape.identity != null) {
            identify();
        }
    }

    private void attributes() {
        Map<String, String> extras = node.extras();
        extras.forEach((name, text) -> {
            if (!name.equals(Types.NIL) && !name.equals(Types.TYPE)) {
                attribute(name, text, null);
            }
        });
        node.layoutRoot = node.hasParent ? null : "true";
        if (!node.hasParent) {
            Class<?> root = node.readInto == null ? Types.rootClass(shape.type) : node.readInto.getDeclaredType();
            String element = node.readInto != null ? node.readInto.getName().toString() : root == null ? null : Types.rootName(root);
            String type = root == null || root == shape.type ? extras.get(Types.TYPE) : Types.typeName(shape.type);
            node.place(null, element, type, extras.get(Types.NIL));
        }
    }

    private void attribute(String name, String text, URI within) {
        Attribute entry = helper(Attribute.class);
        entry.place(null, name, null, null);
        entry.value = text;
        entry.within = Fields.listOf(within);
        Fields.add(node, "layoutAttribute", entry);
    }

    /** All of a node's values share its prefixes, so the text may get another than the message had. */
    private void declarePrefixes(Item item) {
        if (prefixes == null) {
            prefixes = new HashMap<>();
            if (needsEmptyPrefix(node, shape.slots)) {
                prefixes.put("", "");
            }
        }
        item.text = QNames.print(item.names, prefixes);
        Set<String> used = new LinkedHashSet<>();
        for (String token : item.text.split(" ")) {
            if (!token.isEmpty()) {
                used.add(token.substring(0, Math.max(token.indexOf(':'), 0)));
            }
        }
        used.retainAll(prefixes.keySet());
        used.forEach(prefix -> attribute(QNames.XMLNS + prefix, prefixes.get(prefix), null));
    }

    /** A name in no namespace can take no other prefix, so it chooses first. */
    private static boolean needsEmptyPrefix(RdfNode owner, List<Slot> slots) {
        for (Map.Entry<Slot, List<Item>> member : Members.read(owner, slots).entrySet()) {
            for (Item item : member.getValue()) {
                if (member.getKey().kind == Slot.Kind.FLATTENED ? needsEmptyPrefix(item.node, member.getKey().children)
                        : item.names != null && item.names.stream().anyMatch(QNames::isInNoNamespace)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void identify() {
        if (node.id() == null || node.namedByKey) {
            String iri = shape.identity.template.toIri(fieldsOf(shape.identity));
            // A name of the converter's own could fit the template, and lowering would take it for a key.
            node.name(iri == null ? "urn:uuid:" + node.uniqueName() : iri);
            node.namedByKey = true;
        }
        Fields.set(node, Fields.find(node, "rdfIri"), node.id());
    }

    private List<String> fieldsOf(Shape.Composite composite) {
        List<String> fields = new ArrayList<>();
        for (Slot slot : composite.slots) {
            fields.add(texts.getOrDefault(slot, "").trim());
        }
        return fields;
    }

    /** Returns whether any of the members is there. */
    private boolean members(RdfNode owner, List<Slot> slots) {
        Map<Slot, List<Item>> found = Members.read(owner, slots);
        boolean any = false;
        for (Slot slot : slots) {
            List<Item> items = found.get(slot);
            if (items.isEmpty() || slot.kind == Slot.Kind.IGNORED) {
                continue;
            }
            any = true;
            for (Item item : items) {
                item(owner, slot, item);
            }
            for (Meaning constant : slot.constants) {
                state(constant, constant.constant);
            }
            if (slot.marker != null) {
                state(slot.marker, slot.marker.constant);
            }
            if (slot.count != null) {
                state(slot.count, String.valueOf(slot.isMixedText() ? 1 : items.size()));
            }
        }
        return any;
    }

    private void item(RdfNode owner, Slot slot, Item item) {
        if (slot.kind == Slot.Kind.FLATTENED) {
            if (!members(item.node, slot.children) || slot.keepsLocal) {
                Fields.add(node, slot.local, "true");
            }
            item.node.extras().forEach((name, text) -> attribute(name, text, slot.iri));
            return;
        }
        if (item.names != null) {
            declarePrefixes(item);
        }
        if (item.node != null) {
            adopt(owner, slot, item);
        } else if (item.text != null) {
            texts.put(slot, item.text);
        }
        Class<?> mirrored = slot.local == null ? Object.class : Fields.itemClass(Fields.find(node, slot.local));
        boolean isEntry = Entry.class.isAssignableFrom(mirrored);
        if (item.node != null) {
            place(item.node, isEntry ? null : slot, item);
        }
        if (isEntry) {
            entry(mirrored, slot, item);
        } else if (slot.keepsLocal || slot.stable != null && !slot.stable.matcher(item.text).matches()) {
            local(slot, item);
        }
        if (!slot.meanings.isEmpty()) {
            position = slot.inner.isEmpty() && !slot.tokens ? item.position - 1 : position;
            meanings(slot, item, slot.inner);
        }
    }

    private static void adopt(RdfNode owner, Slot slot, Item item) {
        item.node.settle();
        item.node.hasParent = true;
        Map<String, String> extras = item.node.extras();
        Class<?> actual = Types.schemaClass(item.node);
        item.type = actual == owner.declaredType(slot, item.element) ? extras.get(Types.TYPE) : Types.typeName(actual);
        item.nil = extras.getOrDefault(Types.NIL, item.nil);
    }

    private static void place(Placed target, Slot slot, Item item) {
        if (slot == null) {
            target.place(null, null, null, null);
        } else {
            target.place(slot.ordered ? item.position : null, slot.substitutes ? item.element : null, item.type, item.nil);
        }
    }

    private void entry(Class<?> type, Slot slot, Item item) {
        Entry entry = (Entry) helper(type);
        place(entry, slot, item);
        if (item.markup != null) {
            entry.markup = item.markup;
        } else if (item.node != null || entry instanceof TextEntry) {
            Fields.add(entry, "value", item.node != null ? item.node : item.text);
        } else {
            entry.markup = Markup.print(item.element, item.text); // no field can take both nodes and texts
        }
        Fields.add(node, slot.local, entry);
    }

    private void local(Slot slot, Item item) {
        if (item.node == null && item.text.isEmpty()) {
            Fields.add(node, "layoutEmpty", Fields.find(node, slot.local).getAnnotation(RdfProperty.class).propertyName());
        } else if (shape.mirrors.contains(slot.local)) {
            Fields.add(node, slot.local, item.node != null ? item.node : item.text);
        }
    }

    private void meanings(Slot slot, Item item, List<Slot> inner) {
        if (!inner.isEmpty()) {
            if (item.node != null && inner.size() == slot.inner.size()) {
                item.node.getRdfId(); // the converter may meet a value before the wrapper that gives it its place
            }
            List<Slot> step = inner.subList(0, 1);
            for (Item held : item.node == null ? Collections.<Item>emptyList() : Members.read(item.node, step).get(step.get(0))) {
                meanings(slot, held, inner.subList(1, inner.size()));
            }
        } else if (item.node != null) {
            item.node.hasParent = true;
            Resource holder = state(slot.meanings.get(0), item.node);
            if (slot.ordered && (item.node.layoutPosition == null || !slot.inner.isEmpty())) {
                if (item.node.getRdfId() == null) {
                    item.node.name(INSTANCES + item.node.uniqueName());
                }
                order(holder, item.node.id());
            }
        } else if (item.text != null && (slot.inner.isEmpty() ? slot : slot.inner.get(slot.inner.size() - 1)).kind == Slot.Kind.TEXT) {
            textMeanings(slot, item.text.isEmpty() && !item.isNil() ? slot.supplied : item.text);
        }
    }

    private void textMeanings(Slot slot, String text) {
        if (slot.split != null) {
            List<String> parts = slot.split.split(text.trim());
            for (int i = 0; parts != null && i < parts.size(); i++) {
                state(slot.meanings.get(i), slot.meanings.get(i).encode(parts.get(i)));
            }
        } else {
            for (String token : slot.tokens ? text.split("[ \t\r\n]+") : new String[] {text}) {
                for (Meaning meaning : slot.meanings) {
                    Resource holder = state(meaning, meaning.encode(token));
                    if (slot.ordered || slot.tokens || !slot.inner.isEmpty()) {
                        order(holder, meaning.encode(token));
                    }
                }
            }
        }
    }

    private void order(Resource holder, String value) {
        if (holder != null) {
            Fields.add(holder, "layoutOrder", ++position + " " + value);
        }
    }

    /** Returns the node that now has the value, or null if nothing was stated. */
    private Resource state(Meaning meaning, Object value) {
        if (value == null || meaning.isInPlace) {
            return null;
        }
        Resource holder = node;
        StringBuilder key = new StringBuilder();
        for (int hop = 0; hop < meaning.path.size() - 1; hop++) {
            key.append('/').append(meaning.path.get(hop));
            for (Meaning.Stamp stamp : meaning.stamps) {
                if (stamp.hop == hop && stamp.selects) {
                    key.append('\0').append(stamp.field).append('\0').append(stamp.text).append('\0');
                }
            }
            Resource next = linkNodes.get(key.toString());
            if (next == null) {
                next = (Resource) helper(Fields.itemClass(Fields.find(holder, meaning.path.get(hop))));
                linkNodes.put(key.toString(), next);
                Fields.add(holder, meaning.path.get(hop), next);
                for (Meaning.Stamp stamp : meaning.stamps) {
                    if (stamp.hop == hop) {
                        add(next, stamp.field, stamp.text);
                    }
                }
            }
            holder = next;
        }
        add(holder, meaning.path.get(meaning.path.size() - 1), value);
        return holder;
    }

    private static void add(Resource holder, String name, Object value) {
        Field field = Fields.find(holder, name);
        Fields.add(holder, name, Fields.itemClass(field) == URI.class ? URI.create((String) value) : value);
    }

    private <T> T helper(Class<T> type) {
        T helper = Fields.create(type);
        ((Resource) helper).name(INSTANCES + node.uniqueName() + "-" + ++named);
        return helper;
    }
}
