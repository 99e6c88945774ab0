import com.cefriel.template.Main;
import java.nio.file.Path;

/** Runs mapping-template's command line for each three arguments: a template, an RDF file and the file to write. */
public class RunMappingTemplate {
    public static void main(String[] arguments) throws Exception {
        for (int next = 0; next < arguments.length; next += 3) {
            // It finds a template only below the working folder, unless it is on the class path.
            String template = Path.of("").toAbsolutePath().relativize(Path.of(arguments[next])).toString();
            Main.main("-t", template, "-if", "rdf", "-i", arguments[next + 1], "-o", arguments[next + 2]);
        }
    }
}
