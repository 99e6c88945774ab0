package support;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** Elements that no class describes travel as XML in a literal. */
final class Markup {
    private static final DocumentBuilder BUILDER;
    private static final Transformer WRITER;

    static {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
            factory.setNamespaceAware(true);
            // The literal may come from anybody's graph.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            BUILDER = factory.newDocumentBuilder();
            WRITER = TransformerFactory.newInstance().newTransformer();
            WRITER.setOutputProperty(OutputKeys.METHOD, "xml");
            WRITER.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
        } catch (ParserConfigurationException | TransformerException e) {
            throw new IllegalStateException(e);
        }
    }

    private Markup() {
    }

    static synchronized String print(Element element) {
        StringWriter xml = new StringWriter();
        try {
            WRITER.transform(new DOMSource(element), new StreamResult(xml));
        } catch (TransformerException e) {
            throw new IllegalStateException(e);
        }
        return xml.toString();
    }

    static synchronized Element parse(String markup) {
        try {
            return BUILDER.parse(new InputSource(new StringReader(markup))).getDocumentElement();
        } catch (SAXException | IOException e) {
            throw new IllegalArgumentException("The graph has markup that is not one XML element: " + markup, e);
        }
    }

    static synchronized String print(String name, AnyContent any) {
        Document document = BUILDER.newDocument();
        Element element = document.createElementNS(QName.valueOf(name).getNamespaceURI(), written(QName.valueOf(name), "e"));
        int number = 0;
        for (Map.Entry<QName, String> attribute : any.attributes.entrySet()) {
            QName key = attribute.getKey();
            element.setAttributeNS(key.getNamespaceURI(), written(key, "a" + ++number), attribute.getValue());
        }
        if (any.nil != null) {
            element.setAttributeNS(Types.XSI, "xsi:nil", any.nil);
        }
        if (any.type != null) {
            element.setAttributeNS(Types.XSI, "xsi:type", written(any.type, "t"));
            if (!any.type.getNamespaceURI().isEmpty()) {
                element.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, "xmlns:t", any.type.getNamespaceURI());
            }
        }
        for (Object piece : any.content) {
            boolean isElement = piece instanceof Node;
            element.appendChild(isElement ? document.importNode((Node) piece, true) : document.createTextNode(piece.toString()));
        }
        return print(element);
    }

    static String print(String name, String text) {
        AnyContent any = new AnyContent();
        any.content.add(text);
        return print(name, any);
    }

    static AnyContent content(String markup) {
        Element element = parse(markup);
        AnyContent any = new AnyContent();
        NamedNodeMap attributes = element.getAttributes();
        for (int i = 0; i < attributes.getLength(); i++) {
            QName name = nameOf(attributes.item(i));
            String text = attributes.item(i).getNodeValue();
            if (name.toString().equals(Types.NIL)) {
                any.nil = text;
            } else if (name.toString().equals(Types.TYPE)) {
                String[] parts = text.trim().split(":");
                any.type = new QName(element.lookupNamespaceURI(parts.length > 1 ? parts[0] : null), parts[parts.length - 1]);
            } else if (!name.getNamespaceURI().equals(XMLConstants.XMLNS_ATTRIBUTE_NS_URI)) {
                any.attributes.put(name, text);
            }
        }
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element || child instanceof Text) {
                any.content.add(child instanceof Text ? child.getNodeValue() : child);
            }
        }
        return any;
    }

    static QName nameOf(Node node) {
        return new QName(node.getNamespaceURI(), node.getLocalName() == null ? node.getNodeName() : node.getLocalName());
    }

    private static String written(QName name, String prefix) {
        if (name.getNamespaceURI().isEmpty()) {
            return name.getLocalPart();
        }
        return (name.getNamespaceURI().equals(XMLConstants.XML_NS_URI) ? "xml" : prefix) + ":" + name.getLocalPart();
    }
}
