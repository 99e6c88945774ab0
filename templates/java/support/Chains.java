package support;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads the values of a meaning from the mirror fields of a lowered node, in an order that no store changes. */
final class Chains {
    private final RdfNode node;

    Chains(RdfNode node) {
        this.node = node;
    }

    List<String> texts(Meaning... meanings) {
        Set<String> texts = new TreeSet<>();
        for (Meaning meaning : meanings) {
            for (Object value : values(meaning)) {
                String text = meaning.decode(textOf(value));
                if (text != null) {
                    texts.add(text);
                }
            }
        }
        return new ArrayList<>(texts);
    }

    List<RdfNode> nodes(Meaning meaning) {
        Set<RdfNode> nodes = new TreeSet<>(Comparator.comparing(Chains::textOf));
        for (Object value : values(meaning)) {
            if (value instanceof RdfNode) {
                nodes.add((RdfNode) value);
            }
        }
        return new ArrayList<>(nodes);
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
            try {
                if (!encoded.isEmpty()) {
                    texts.add(URLDecoder.decode(encoded, "UTF-8"));
                }
            } catch (UnsupportedEncodingException e) {
                throw new IllegalStateException(e);
            }
        }
        return texts;
    }
}
