package support;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;

/** One value of a member: a text, a node or markup. Qualified names are written as <code>{namespace}local</code>. */
public final class Item {
    /** The element's name; null for text between elements, and where the field has only one name. */
    public String element;
    public String text;
    public RdfNode node;
    /** The whole element as XML. */
    public String markup;
    /** The text of xsi:nil. */
    public String nil;
    /** The name in xsi:type. */
    public String type;

    /** In lifting, the xs:QName values that the text stands for; null for any other text. */
    List<QName> names;
    /** In lowering, the namespaces of the prefixes that the text may use. */
    Map<String, String> prefixes = Collections.emptyMap();
    int position;
    int run;

    static Item of(String text) {
        Item item = new Item();
        item.text = text;
        return item;
    }

    static Item of(RdfNode node) {
        Item item = new Item();
        item.node = node;
        return item;
    }

    public boolean isNil() {
        return nil != null && (nil.trim().equals("true") || nil.trim().equals("1"));
    }
}
