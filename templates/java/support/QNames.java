package support;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;

/** Values of xs:QName. In the graph each is its text, and an entry of its node declares the prefix. */
final class QNames {
    /** What the name of an entry that declares a prefix starts with. */
    static final String XMLNS = "{" + XMLConstants.XMLNS_ATTRIBUTE_NS_URI + "}";

    private QNames() {
    }

    /** The text of the names. It adds their prefixes to those bound, with a number where one stands for another namespace. */
    static String print(List<QName> names, Map<String, String> bound) {
        List<String> tokens = new ArrayList<>();
        for (QName name : names) {
            String namespace = name.getNamespaceURI();
            String prefix = namespace.isEmpty() ? "" : name.getPrefix();
            if (namespace.equals(XMLConstants.XML_NS_URI)) {
                prefix = XMLConstants.XML_NS_PREFIX;
            } else if (!namespace.isEmpty() || isInNoNamespace(name)) {
                String stem = prefix.isEmpty() ? "ns" : prefix;
                for (int number = 2; !namespace.isEmpty() && !bound.getOrDefault(prefix, namespace).equals(namespace); number++) {
                    prefix = stem + number;
                }
                bound.put(prefix, namespace);
            }
            tokens.add(prefix.isEmpty() ? name.getLocalPart() : prefix + ":" + name.getLocalPart());
        }
        return String.join(" ", tokens);
    }

    /** An empty value is not, nor is one whose prefix was never declared. */
    static boolean isInNoNamespace(QName name) {
        return name.getNamespaceURI().isEmpty() && !name.getLocalPart().isEmpty() && !name.getLocalPart().contains(":");
    }

    /** A text whose prefix is not declared stays as it is. */
    static QName parse(String text, Map<String, String> bound) {
        String token = text.trim();
        int colon = token.indexOf(':');
        String prefix = token.substring(0, Math.max(colon, 0));
        String namespace = prefix.equals(XMLConstants.XML_NS_PREFIX) ? XMLConstants.XML_NS_URI : bound.get(prefix);
        return namespace == null || token.isEmpty() ? new QName(token) : new QName(namespace, token.substring(colon + 1), prefix);
    }

    static QName[] parseList(String text, Map<String, String> bound) {
        return Arrays.stream(text.split("[ \t\r\n]+")).filter(token -> !token.isEmpty()).map(token -> parse(token, bound)).toArray(QName[]::new);
    }
}
