package support;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the values of a meaning from the mirror fields of a lowered node, in an order that no store changes. */
final class Chains {
    private static final Pattern ORDER = Pattern.compile("(\\d{1,9}) (.*)", Pattern.DOTALL);

    private final RdfNode node;
    private final Map<String, Integer> positions = new HashMap<>();

    Chains(RdfNode node) {
        this.node = node;
        notePositions(node);
    }

    /** In the order in which they were lifted, as far as the graph tells it. */
    List<Item> texts(List<Meaning> meanings) {
        Map<String, Item> items = new TreeMap<>();
        for (Meaning meaning : meanings) {
            for (Object value : values(meaning)) {
                String text = meaning.decode(textOf(value));
                if (text != null) {
                    items.put(text, placed(Item.of(text), value));
                }
            }
        }
        return sorted(items);
    }

    List<String> texts(Meaning meaning) {
        return texts(Collections.singletonList(meaning)).stream().map(item -> item.text).collect(Collectors.toList());
    }

    List<Item> nodes(Meaning meaning) {
        Map<String, Item> items = new TreeMap<>();
        for (Object value : values(meaning)) {
            if (value instanceof RdfNode) {
                Item item = ((RdfNode) value).toItem();
                item.node = (RdfNode) value;
                items.put(textOf(value), placed(item, value));
            }
        }
        return sorted(items);
    }

    private Item placed(Item item, Object value) {
        item.position = positions.getOrDefault(textOf(value), item.position);
        return item;
    }

    private static List<Item> sorted(Map<String, Item> items) {
        return items.values().stream().sorted(Comparator.comparingInt(item -> item.position)).collect(Collectors.toList());
    }

    private void notePositions(Resource holder) {
        for (Object fact : Fields.values(holder, "layoutOrder")) {
            Matcher parts = ORDER.matcher(fact.toString());
            if (parts.matches()) {
                positions.merge(parts.group(2), Integer.valueOf(parts.group(1)), Math::min);
            }
        }
    }

    boolean has(Meaning constant) {
        return contains(values(constant), constant.constant);
    }

    private List<?> values(Meaning meaning) {
        List<?> answer = meaning.queryField == null ? Collections.emptyList() : Fields.values(node, meaning.queryField);
        if (!answer.isEmpty()) {
            return answer.get(0) instanceof String ? decoded(answer.get(0).toString().substring(1)) : answer;
        }
        List<?> reached = meaning.readable ? Collections.singletonList(node) : Collections.emptyList();
        for (int hop = 0; hop < meaning.path.size(); hop++) {
            List<Object> next = new ArrayList<>();
            for (Object holder : reached) {
                Class<?> type = Fields.itemClass(Fields.find((Resource) holder, meaning.path.get(hop)));
                for (Object value : Fields.values((Resource) holder, meaning.path.get(hop))) {
                    if (hop == meaning.path.size() - 1 || type.isInstance(value) && isSelected((Resource) value, meaning, hop)) {
                        next.add(value);
                    }
                    if (hop == meaning.path.size() - 2 && value instanceof Resource) {
                        notePositions((Resource) value);
                    }
                }
            }
            reached = next;
        }
        return reached;
    }

    private static boolean isSelected(Resource linkNode, Meaning meaning, int hop) {
        for (Meaning.Stamp stamp : meaning.stamps) {
            if (stamp.hop == hop && stamp.selects && !contains(Fields.values(linkNode, stamp.field), stamp.text)) {
                return false;
            }
        }
        return true;
    }

    private static boolean contains(List<?> values, String text) {
        return values.stream().anyMatch(value -> textOf(value).equals(text));
    }

    /** For an IRI that it has lowered before, the converter may give that object, whatever the field's type is. */
    private static String textOf(Object value) {
        return String.valueOf(value instanceof Resource ? ((Resource) value).id() : value);
    }

    private static List<String> decoded(String answer) {
        List<String> texts = new ArrayList<>();
        for (String encoded : answer.split(" ")) {
            if (!encoded.isEmpty()) {
                texts.add(encoded.replace("%20", " ").replace("%25", "%"));
            }
        }
        return texts;
    }
}
