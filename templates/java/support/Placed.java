package support;

import java.util.List;
import javax.xml.bind.annotation.XmlTransient;
import st4rt.convertor.empire.annotation.RdfProperty;
import st4rt.convertor.empire.annotation.RdfsClass;

/**
 * A node with the facts that say where and how its element stood in the message.
 *
 * <p>Names are in lists, because a node with a key may be the root of several messages in one store.
 */
@XmlTransient
@RdfsClass("http://www.w3.org/2000/01/rdf-schema#Resource")
public abstract class Placed extends Resource {
    @XmlTransient
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#position")
    protected Integer layoutPosition;

    @XmlTransient
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#element")
    protected List<String> layoutElement;

    @XmlTransient
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#type")
    protected List<String> layoutType;

    @XmlTransient
    @RdfProperty(propertyName = "urn:st4rt-annot:layout#nil")
    protected String layoutNil;

    public Integer getLayoutPosition() { return layoutPosition; }

    public List<String> getLayoutElement() { return layoutElement; }

    public List<String> getLayoutType() { return layoutType; }

    public String getLayoutNil() { return layoutNil; }

    final void place(Integer position, String element, String type, String nil) {
        layoutPosition = position;
        layoutElement = Fields.listOf(element);
        layoutType = Fields.listOf(type);
        layoutNil = nil;
    }

    final Item toItem() {
        Item item = new Item();
        item.position = layoutPosition == null ? 0 : layoutPosition;
        item.element = Fields.first(layoutElement);
        item.type = Fields.first(layoutType);
        item.nil = layoutNil;
        return item;
    }
}
