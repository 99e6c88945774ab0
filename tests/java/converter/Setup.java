package standin;

import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.xml.parsers.DocumentBuilderFactory;
import org.eclipse.rdf4j.model.IRI;
import org.eclipse.rdf4j.model.util.Values;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import st4rt.convertor.empire.annotation.Namespaces;
import st4rt.convertor.empire.annotation.RdfsClass;

/** The class index and the queries in a folder of resources, and the prefixes. */
final class Setup {
    static final Map<String, String> PRESET = Map.of(
        "rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
        "rdfs", "http://www.w3.org/2000/01/rdf-schema#",
        "owl", "http://www.w3.org/2002/07/owl#",
        "xsd", "http://www.w3.org/2001/XMLSchema#");
    /** One table for the whole JVM, in which the last registration wins. */
    private static final Map<String, String> PREFIXES = new HashMap<>(PRESET);
    private static final List<Class<?>> REGISTERED = new ArrayList<>();

    final List<Class<?>> index = new ArrayList<>();
    final Map<String, String> queries = new HashMap<>();

    Setup(Path resources) throws Exception {
        if (Files.exists(resources.resolve("empire.properties"))) {
            Path file = resources.resolve(read(resources.resolve("empire.properties")).getProperty("annotation.index"));
            for (String name : read(file).getProperty(RdfsClass.class.getName()).split(",")) {
                if (!name.isEmpty()) {
                    index.add(Class.forName(name));
                }
            }
        }
        Path file = resources.resolve("sparql_queries.xml");
        if (Files.exists(file)) {
            NodeList all = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile()).getElementsByTagName("query");
            for (int i = 0; i < all.getLength(); i++) {
                queries.put(text((Element) all.item(i), "name"), text((Element) all.item(i), "sparqlQuery"));
            }
        }
    }

    /** A class's prefixes count when it is first met as a node. */
    static void meet(Class<?> type) {
        if (!REGISTERED.contains(type)) {
            REGISTERED.add(type);
            PREFIXES.putAll(prefixesOf(type));
        }
    }

    static Map<String, String> prefixesOf(Class<?> type) {
        Namespaces namespaces = type.getAnnotation(Namespaces.class);
        Map<String, String> prefixes = new HashMap<>();
        for (int i = 0; namespaces != null && i < namespaces.value().length; i += 2) {
            prefixes.put(namespaces.value()[i], namespaces.value()[i + 1]);
        }
        return prefixes;
    }

    static IRI iri(String name) {
        String[] parts = name.split(":", 2);
        return Values.iri(PREFIXES.containsKey(parts[0]) ? PREFIXES.get(parts[0]) + parts[1] : name);
    }

    private static String text(Element query, String child) {
        return query.getElementsByTagName(child).item(0).getTextContent();
    }

    private static Properties read(Path file) throws Exception {
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            properties.load(reader);
        }
        return properties;
    }
}
