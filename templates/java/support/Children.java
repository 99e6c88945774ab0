package support;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;

/** Gives lowered values the element, the class and the wrappers that their member asks for. */
final class Children {
    private static final Logger LOG = Logger.getLogger(Children.class.getName());

    private Children() {
    }

    /** The items that the member can take, in order. */
    static List<Item> fitted(RdfNode owner, Slot slot, List<Item> items) {
        List<Item> fitted = new ArrayList<>();
        for (Item item : items) {
            if (item.node == null || fit(owner, slot, item)) {
                fitted.add(item);
            } else if (!slot.contested) {
                LOG.warning(describe(owner, slot) + " has no element for the node " + item.node.id());
            }
        }
        fitted.sort(Comparator.comparingInt(item -> item.position));
        if (fitted.size() > 1 && !slot.repeated) {
            LOG.warning(describe(owner, slot) + " takes only the first of " + fitted.size() + " values");
            return fitted.subList(0, 1);
        }
        return fitted;
    }

    /** The member's items for values that belong at the end of a path through its element. */
    static List<Item> wrapped(RdfNode owner, Slot slot, List<Slot> path, List<Item> values) {
        if (path.isEmpty() || values.isEmpty()) {
            return fitted(owner, slot, values);
        }
        List<Item> sorted = new ArrayList<>(values);
        sorted.sort(Comparator.comparingInt(item -> item.position));
        List<Item> wrappers = new ArrayList<>();
        int size = slot.repeated ? 1 : sorted.size();
        for (int start = 0; start < sorted.size(); start += size) {
            for (Item wrapper : blank(owner, slot)) {
                Map<Slot, List<Item>> held = new IdentityHashMap<>();
                held.put(path.get(0), wrapped(wrapper.node, path.get(0), path.subList(1, path.size()), sorted.subList(start, start + size)));
                Members.write(wrapper.node, path.subList(0, 1), held);
                wrappers.add(wrapper);
            }
        }
        return wrappers;
    }

    /** An element of the member with nothing but its defaults; none if its type is abstract. */
    static List<Item> blank(RdfNode owner, Slot slot) {
        Class<?> type = owner.declaredType(slot, Fields.first(slot.elements));
        if (type == null || !Types.isConcreteNode(type)) {
            LOG.warning(describe(owner, slot) + " stays empty, because its type is abstract");
            return Collections.emptyList();
        }
        RdfNode node = (RdfNode) Fields.create(type);
        node.settled = true;
        new Lowering(node).run();
        return Collections.singletonList(Item.of(node));
    }

    private static boolean fit(RdfNode owner, Slot slot, Item item) {
        if (!slot.elements.contains(item.element)) {
            item.element = closestElement(owner, slot, item.node);
        }
        Class<?> declared = owner.declaredType(slot, item.element);
        if (declared == null || !declared.isInstance(item.node)) {
            return false;
        }
        Class<?> wanted = wantedClass(declared, item);
        if (wanted != Types.schemaClass(item.node) && Types.isConcreteNode(wanted)) {
            item.node = Fields.narrowed(item.node, wanted);
        }
        item.node.hasParent = true;
        if (item.nil != null) {
            item.node.addExtra(Types.NIL, item.nil);
        }
        if (wanted == declared && item.type != null && item.type.equals(Types.typeName(declared))) {
            item.node.addExtra(Types.TYPE, item.type);
        }
        return true;
    }

    private static String closestElement(RdfNode owner, Slot slot, RdfNode node) {
        String closest = null;
        Class<?> closestType = null;
        for (String element : slot.elements) {
            Class<?> type = owner.declaredType(slot, element);
            if (type != null && type.isInstance(node) && (closest == null || type != closestType && closestType.isAssignableFrom(type))) {
                closest = element;
                closestType = type;
            }
        }
        return closest;
    }

    /** Of relatives with one RDF class, the index lists the most derived, so the node may be one of its ancestors. */
    private static Class<?> wantedClass(Class<?> declared, Item item) {
        Class<?> actual = Types.schemaClass(item.node);
        Class<?> wanted = null;
        for (Class<?> type = actual; declared.isAssignableFrom(type) && type != RdfNode.class; type = type.getSuperclass()) {
            String name = Types.typeName(type);
            if (name != null && name.equals(item.type)) {
                return type;
            }
            boolean canStandHere = type == declared || name != null;
            boolean isAlike = Types.rdfClass(type).equals(Types.rdfClass(actual)) && Types.isConcreteNode(type);
            if (canStandHere && (wanted == null || isAlike)) {
                wanted = type;
            }
        }
        return wanted == null ? actual : wanted;
    }

    private static String describe(RdfNode owner, Slot slot) {
        return Types.schemaClass(owner).getSimpleName() + "." + slot.field;
    }
}
