package support;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shares out the items of each field among the members that it holds, and puts them together again in order. */
final class Members {
    private Members() {
    }

    /** The items of each slot, with their positions. */
    static Map<Slot, List<Item>> read(RdfNode owner, List<Slot> slots) {
        owner.settle();
        Map<Slot, List<Item>> found = new IdentityHashMap<>();
        for (List<Slot> sharers : byField(slots)) {
            for (Slot slot : sharers) {
                found.put(slot, new ArrayList<>());
            }
            int run = -1;
            int place = 0;
            int elements = 0;
            for (Item item : owner.readXml(sharers.get(0))) {
                Slot slot = sharers.get(0).run < 0 ? sharers.get(0) : holder(item, sharers, run, found);
                if (slot != null && slot.isMixedText()) {
                    addPiece(item, elements, found.get(slot));
                } else if (slot != null) {
                    place = slot.run > run ? 1 : place + 1;
                    run = Math.max(run, slot.run);
                    elements++;
                    item.position = place;
                    found.get(slot).add(item);
                }
            }
        }
        return found;
    }

    private static void addPiece(Item piece, int after, List<Item> pieces) {
        Item last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
        piece.position = after;
        if (last != null && last.position == after) {
            last.text += piece.text;
        } else if (!piece.text.isEmpty()) {
            pieces.add(piece);
        }
    }

    /** The first member that can still take the item, or else the last that knows its name. */
    private static Slot holder(Item item, List<Slot> sharers, int run, Map<Slot, List<Item>> found) {
        Slot named = null;
        Slot wildcard = null;
        for (Slot slot : sharers) {
            boolean isFree = slot.run >= run && (slot.repeated || found.get(slot).isEmpty());
            if (item.element == null ? slot.isMixedText() : slot.elements.contains(item.element)) {
                if (isFree) {
                    return slot;
                }
                named = slot;
            } else if (slot.kind == Slot.Kind.WILDCARD && (wildcard == null || wildcard.run < run || !wildcard.repeated && !found.get(wildcard).isEmpty())) {
                wildcard = slot;
            }
        }
        return named == null && item.markup != null ? wildcard : named;
    }

    static void write(RdfNode owner, List<Slot> slots, Map<Slot, List<Item>> found) {
        for (List<Slot> sharers : byField(slots)) {
            List<Item> items = new ArrayList<>();
            List<Item> pieces = new ArrayList<>();
            for (Slot slot : sharers) {
                for (Item item : found.get(slot)) {
                    item.run = slot.run;
                    if (item.element == null || !slot.elements.contains(item.element)) {
                        item.element = Fields.first(slot.elements);
                    }
                    (slot.isMixedText() ? pieces : items).add(item);
                }
            }
            items.sort(Comparator.<Item>comparingInt(item -> item.run).thenComparingInt(item -> item.position));
            pieces.sort(Comparator.comparingInt(piece -> piece.position));
            List<Item> all = new ArrayList<>();
            int taken = 0;
            for (Item piece : pieces) {
                while (taken < Math.min(piece.position, items.size())) {
                    all.add(items.get(taken++));
                }
                all.add(piece);
            }
            all.addAll(items.subList(taken, items.size()));
            owner.writeXml(sharers.get(0), all);
        }
    }

    private static Iterable<List<Slot>> byField(List<Slot> slots) {
        Map<String, List<Slot>> fields = new LinkedHashMap<>();
        for (Slot slot : slots) {
            fields.computeIfAbsent(slot.field, name -> new ArrayList<>()).add(slot);
        }
        return fields.values();
    }
}
