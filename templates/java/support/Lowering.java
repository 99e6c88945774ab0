package support;

import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import st4rt.convertor.empire.annotation.RdfProperty;

/** Fills the XML of one node from the mirror fields that the converter has set. */
final class Lowering {
    private final RdfNode node;
    private final Shape shape;
    private final Chains chains;
    /** For a wrapper's slot without a local form, these are the values, which still have to be wrapped. */
    private final Map<Slot, List<Item>> values = new IdentityHashMap<>();
    private final Map<Slot, List<Item>> locals = new IdentityHashMap<>();
    private final Map<Slot, Boolean> admitted = new IdentityHashMap<>();
    private final Map<String, String> prefixes = new HashMap<>();
    private boolean contestIsSettled;

    Lowering(RdfNode node) {
        this.node = node;
        this.shape = Shape.of(node);
        this.chains = new Chains(node);
    }

    void run() {
        readPrefixes();
        for (Slot slot : shape.everySlot) {
            locals.put(slot, local(slot));
            contestIsSettled |= slot.contested && !locals.get(slot).isEmpty();
        }
        gather(shape.slots, true);
        for (Shape.Composite join : shape.joins) {
            for (String text : chains.texts(join.meaning)) {
                if (fill(join, join.template.split(text), true)) {
                    break;
                }
            }
        }
        if (shape.identity != null && node.id() != null) {
            node.namedByKey = fill(shape.identity, shape.identity.template.fromIri(node.id()), false);
        }
        build(node, shape.slots);
        attributes(node, null);
        rootFacts();
    }

    private void readPrefixes() {
        for (Object value : Fields.values(node, "layoutAttribute")) {
            Attribute entry = (Attribute) value;
            String name = Fields.first(entry.layoutElement);
            if (name != null && name.startsWith(QNames.XMLNS)) {
                // Of two namespaces for one prefix, the same is taken on each run.
                prefixes.merge(name.substring(QNames.XMLNS.length()), Objects.toString(entry.value, ""), (a, b) -> a.compareTo(b) > 0 ? a : b);
            }
        }
    }

    private List<Item> local(Slot slot) {
        List<Item> items = new ArrayList<>();
        if (slot.local == null) {
            return items;
        }
        for (Object value : Fields.values(node, slot.local)) {
            Item item = value instanceof Placed ? ((Placed) value).toItem() : new Item();
            if (value instanceof Entry) {
                item.markup = ((Entry) value).markup;
                value = Fields.first(Fields.values((Entry) value, "value"));
            }
            item.node = value instanceof RdfNode ? (RdfNode) value : null;
            item.text = item.node != null ? null : value == null ? "" : value.toString();
            items.add(item);
        }
        if (items.isEmpty() && node.layoutEmpty != null
                && node.layoutEmpty.contains(Fields.find(node, slot.local).getAnnotation(RdfProperty.class).propertyName())) {
            items.add(Item.of(""));
        }
        return items;
    }

    private void gather(List<Slot> slots, boolean isAdmitted) {
        for (Slot slot : slots) {
            boolean hasLocal = !locals.get(slot).isEmpty();
            boolean isMarked = slot.marker == null || chains.has(slot.marker);
            admitted.put(slot, isAdmitted && (hasLocal || isMarked) && !shape.forbidden.contains(slot.name()));
            values.put(slot, hasLocal || !mayRead(slot) ? new ArrayList<>() : meanings(slot));
            gather(slot.children, admitted.get(slot));
        }
    }

    private boolean mayRead(Slot slot) {
        return admitted.get(slot) && slot.lowers && !(slot.contested && contestIsSettled);
    }

    private List<Item> meanings(Slot slot) {
        List<Item> items = new ArrayList<>();
        Slot holder = slot.inner.isEmpty() ? slot : slot.inner.get(slot.inner.size() - 1);
        if (slot.meanings.isEmpty()) {
            return items;
        }
        if (holder.kind == Slot.Kind.NODE) {
            return chains.nodes(slot.meanings.get(0));
        }
        if (slot.split != null) {
            joined(slot).forEach(text -> items.add(Item.of(text)));
        } else {
            items.addAll(chains.texts(slot.meanings));
        }
        if (slot.tokens && !items.isEmpty()) {
            return Fields.listOf(Item.of(items.stream().map(item -> item.text).collect(Collectors.joining(" "))));
        }
        return items;
    }

    /** With several values in more than one part, nothing tells which belong together. */
    private List<String> joined(Slot slot) {
        List<List<String>> parts = new ArrayList<>();
        int most = 0;
        int varying = 0;
        for (Meaning meaning : slot.meanings) {
            List<String> part = chains.texts(meaning);
            parts.add(part);
            most = Math.max(most, part.size());
            varying += part.size() > 1 ? 1 : 0;
        }
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < most && varying < 2; i++) {
            List<String> fields = new ArrayList<>();
            for (List<String> part : parts) {
                fields.add(part.size() > 1 ? part.get(i) : Fields.first(part));
            }
            texts.add(slot.split.join(fields));
        }
        texts.removeAll(Collections.singleton(null));
        return texts;
    }

    /** Give the fields of a join or a key to those slots that are still empty. Returns whether there were any. */
    private boolean fill(Shape.Composite composite, List<String> fields, boolean isJoin) {
        for (int i = 0; fields != null && i < fields.size(); i++) {
            Slot slot = composite.slots.get(i);
            if ((isJoin ? mayRead(slot) : admitted.get(slot)) && locals.get(slot).isEmpty() && values.get(slot).isEmpty()) {
                values.get(slot).add(Item.of(fields.get(i)));
            }
        }
        return fields != null;
    }

    private boolean isPresent(Slot slot) {
        boolean isPresent = !locals.get(slot).isEmpty() || !values.get(slot).isEmpty();
        for (Slot child : slot.children) {
            isPresent |= isPresent(child);
        }
        return isPresent || slot.marker != null && slot.meanings.isEmpty() && mayRead(slot);
    }

    private void build(RdfNode owner, List<Slot> slots) {
        Map<Slot, List<Item>> found = new IdentityHashMap<>();
        for (Slot slot : slots) {
            List<Item> items = new ArrayList<>();
            if (slot.kind == Slot.Kind.FLATTENED) {
                if (isPresent(slot)) {
                    RdfNode child = (RdfNode) Fields.create(owner.declaredType(slot, Fields.first(slot.elements)));
                    child.settled = true;
                    build(child, slot.children);
                    attributes(child, slot.iri);
                    items.add(Item.of(child));
                }
            } else if (!locals.get(slot).isEmpty()) {
                items = Children.fitted(owner, slot, locals.get(slot));
            } else {
                items = fromMeanings(owner, slot);
            }
            items.forEach(item -> item.prefixes = prefixes);
            found.put(slot, items);
        }
        Members.write(owner, slots, found);
    }

    private List<Item> fromMeanings(RdfNode owner, Slot slot) {
        List<Item> items = values.get(slot);
        boolean takesText = slot.kind != Slot.Kind.NODE || !slot.inner.isEmpty();
        if (items.isEmpty() && admitted.get(slot) && slot.fallback != null && takesText) {
            items.add(Item.of(slot.fallback));
        } else if (items.isEmpty() && isPresent(slot)) { // its marker is all that the element says
            return slot.kind == Slot.Kind.NODE ? Children.blank(owner, slot) : Fields.listOf(Item.of(""));
        }
        items.forEach(item -> item.prefixes = prefixes);
        return Children.wrapped(owner, slot, slot.inner, items);
    }

    private void attributes(RdfNode target, URI within) {
        for (Object value : Fields.values(node, "layoutAttribute")) {
            Attribute entry = (Attribute) value;
            String name = Fields.first(entry.layoutElement);
            boolean isAttribute = name != null && !name.startsWith(QNames.XMLNS);
            if (isAttribute && Objects.equals(Fields.first(entry.within), within) && (within != null || isOwnStandard())) {
                target.addExtra(name, entry.value == null ? "" : entry.value);
            }
        }
    }

    private void rootFacts() {
        if (node.layoutRoot != null && node.layoutNil != null) {
            node.addExtra(Types.NIL, node.layoutNil);
        }
        // Where the type is not that of the root element, JAXB writes xsi:type itself.
        String type = Types.nearestTypeName(shape.type);
        if (node.layoutRoot != null && isOwnRoot() && node.layoutType != null && node.layoutType.contains(type)) {
            node.addExtra(Types.TYPE, type);
        }
    }

    private boolean isOwnRoot() {
        return Types.rootClass(shape.type) == shape.type && node.layoutElement != null && node.layoutElement.contains(Types.rootName(shape.type));
    }

    /** Another standard's xsi:schemaLocation must not come along with its root. */
    private boolean isOwnStandard() {
        String element = node.layoutRoot == null ? null : Fields.first(node.layoutElement);
        return element == null || isOwnRoot() || Elements.beside(shape.type).declaredType(shape.type, element) != null;
    }
}
