import be.ugent.idlab.knows.functions.agent.Agent;
import be.ugent.rml.Executor;
import be.ugent.rml.StrictMode;
import be.ugent.rml.Utils;
import be.ugent.rml.records.RecordsFactory;
import be.ugent.rml.store.QuadStore;
import be.ugent.rml.store.RDF4JStore;
import be.ugent.rml.store.SimpleQuadStore;
import java.io.InputStream;
import java.io.Writer;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.rdf4j.rio.RDFFormat;

/**
 * Runs RMLMapper as its command line does, but without its function libraries, which are not on Maven Central.
 * The arguments are pairs of a rules file and a folder with a message.xml. Each folder gets a graph.nt.
 */
public class RunRmlMapper {
    public static void main(String[] arguments) throws Exception {
        Agent noFunctions = (Agent) Proxy.newProxyInstance(
                Agent.class.getClassLoader(), new Class<?>[] {Agent.class}, (agent, method, values) -> {
                    throw new UnsupportedOperationException("the rules called a function");
                });
        for (int next = 0; next < arguments.length; next += 2) {
            Path rulesFile = Path.of(arguments[next]);
            String folder = arguments[next + 1];
            RDF4JStore rules = new RDF4JStore();
            try (InputStream in = Files.newInputStream(rulesFile)) {
                rules.read(in, null, RDFFormat.TURTLE);
            }
            QuadStore graph = new SimpleQuadStore();
            String base = Utils.getBaseDirectiveTurtle(rulesFile.toFile());
            new Executor(rules, new RecordsFactory(folder), graph, base, StrictMode.STRICT, noFunctions).execute(null);
            try (Writer out = Files.newBufferedWriter(Path.of(folder, "graph.nt"))) {
                graph.write(out, "nquads");
            }
        }
    }
}
