package standin;

import java.io.File;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.xml.bind.JAXBContext;
import javax.xml.bind.JAXBElement;
import javax.xml.bind.JAXBIntrospector;
import javax.xml.bind.annotation.XmlRootElement;
import org.eclipse.rdf4j.model.IRI;
import org.eclipse.rdf4j.model.Model;
import org.eclipse.rdf4j.model.Resource;
import org.eclipse.rdf4j.model.util.Values;
import org.eclipse.rdf4j.rio.RDFFormat;
import org.eclipse.rdf4j.rio.Rio;

/** Runs the jobs in a file, one on each line: what to do, packages, resources, input, output and a root class. */
public final class Main {
    private static final Map<String, JAXBContext> CONTEXTS = new HashMap<>();

    public static void main(String[] arguments) throws Exception {
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            String[] job = line.split("\t");
            try {
                run(job[0], job[1], new Setup(Path.of(job[2])), Path.of(job[3]), job[4], job.length > 5 ? job[5] : null);
            } catch (Exception e) {
                throw new IllegalStateException(line, e);
            }
        }
    }

    private static void run(String action, String packages, Setup setup, Path input, String out, String root) throws Exception {
        if (action.equals("contract")) {
            List<Class<?>> classes = new ArrayList<>();
            for (String name : Files.readAllLines(input)) {
                classes.add(Class.forName(name));
            }
            Files.write(Path.of(out), new Contract(setup, classes).faults);
            return;
        }
        if (!CONTEXTS.containsKey(packages)) {
            CONTEXTS.put(packages, JAXBContext.newInstance(packages));
        }
        JAXBContext context = CONTEXTS.get(packages);
        if (action.equals("lower")) {
            try (InputStream stream = Files.newInputStream(input)) {
                Model graph = Rio.parse(stream, "", RDFFormat.TURTLE);
                Resource node = graph.filter(null, Values.iri("urn:st4rt-annot:layout#root"), null).subjects().iterator().next();
                context.createMarshaller().marshal(new Lowerer(setup, graph).node(node, Class.forName(root)), new File(out));
            }
        } else if (action.equals("built")) {
            roundTrip(context, setup, ((Supplier<?>) Class.forName(root).getConstructor().newInstance()).get(), out);
        } else {
            roundTrip(context, setup, context.createUnmarshaller().unmarshal(input.toFile()), out);
        }
    }

    private static void roundTrip(JAXBContext context, Setup setup, Object message, String out) throws Exception {
        Object value = JAXBIntrospector.getValue(message);
        Lifter lifter = new Lifter();
        IRI node = lifter.node(value); // before the marshaller, whose callbacks could hide a fault
        context.createMarshaller().marshal(message, new File(out + ".marshalled.xml"));
        try (OutputStream stream = Files.newOutputStream(Path.of(out + ".nt"))) {
            Rio.write(lifter.graph, stream, RDFFormat.NTRIPLES);
        }
        Object lowered = new Lowerer(setup, lifter.graph).node(node, value.getClass());
        if (message instanceof JAXBElement<?> element && !isRoot(value.getClass(), element)) {
            lowered = rewrapped(element, lowered);
        }
        context.createMarshaller().marshal(lowered, new File(out + ".lowered.xml"));
    }

    private static boolean isRoot(Class<?> type, JAXBElement<?> element) {
        XmlRootElement root = type.getAnnotation(XmlRootElement.class);
        return root != null && root.name().equals(element.getName().getLocalPart());
    }

    private static <T> JAXBElement<T> rewrapped(JAXBElement<T> element, Object value) {
        return new JAXBElement<>(element.getName(), element.getDeclaredType(), element.getDeclaredType().cast(value));
    }
}
