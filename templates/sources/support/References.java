package support;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import javax.xml.bind.JAXBElement;

/** JAXB holds an IDREF as the object that it names. In the RDF it is the text that the message had. */
final class References {
    private References() {
    }

    /** Null if the object has no ID. */
    static String idOf(Object target) {
        Property id = Property.id(target);
        try {
            return id == null ? null : (String) id.field.get(target);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The objects of a message by their IDs. */
    static Map<String, Object> below(BoundNode root) {
        Map<String, Object> identified = new HashMap<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<BoundNode> pending = new ArrayDeque<>(Collections.singleton(root));
        while (!pending.isEmpty()) {
            BoundNode node = pending.pop();
            String id = idOf(node);
            if (id != null) {
                identified.putIfAbsent(id.trim(), node);
            }
            for (Slot slot : Shape.of(node).slots) {
                for (Object value : Property.of(node, slot.field).values(node)) {
                    Object content = value instanceof JAXBElement ? ((JAXBElement<?>) value).getValue() : value;
                    if (content instanceof BoundNode && seen.add(content)) {
                        pending.add((BoundNode) content);
                    }
                }
            }
        }
        return identified;
    }
}
