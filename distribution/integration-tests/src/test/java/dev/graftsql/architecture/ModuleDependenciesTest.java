package dev.graftsql.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Node;

/** Modules depend one way. The compiler holds each to its pom, and this holds the poms to the design. */
class ModuleDependenciesTest {
    private static final Path ROOT = Path.of(System.getProperty("graft.root"));
    private static final String API = "graft-platform-api";
    private static final String VISIBLE_TO_SOURCE = "[not(scope='test' or scope='runtime')]";
    private static final String OURS = "[groupId='dev.graftsql']";

    /** The modules whose source may see more of Graft than the API. */
    private static final Map<String, Set<String>> BEYOND_THE_API = Map.of(
            "distribution/testkit", Set.of(API, "graft-runtime"),
            "distribution/embedded", Set.of(API, "graft-runtime", "graft-jdbc"));

    @Test
    void theApiNeedsOnlyLoggingAndNullness() throws Exception {
        assertThat(dependencies(ROOT.resolve("platform-api"), "[not(scope='test')]"))
                .containsExactlyInAnyOrder("slf4j-api", "jspecify");
    }

    @Test
    void sourceSeesTheApiAndNoOtherModule() throws Exception {
        List<Path> modules = modules(ROOT);
        assertThat(modules).contains(ROOT.resolve("engine-bundle"), ROOT.resolve("distribution/cli"));
        modules.remove(ROOT.resolve("distribution/assembly"));
        for (Path module : modules) {
            String name = ROOT.relativize(module).toString();
            assertThat(dependencies(module, OURS + VISIBLE_TO_SOURCE + "[not(type='pom')]"))
                    .as(name)
                    .isSubsetOf(BEYOND_THE_API.getOrDefault(name, Set.of(API)));
        }
    }

    @Test
    void bundlesPassNoLibraryOnToTheirDependents() throws Exception {
        for (Path module : modules(ROOT)) {
            if (module.toString().endsWith("-bundle") || module.startsWith(ROOT.resolve("connectors"))) {
                assertThat(dependencies(module, "[not(scope='test' or scope='provided')]"))
                        .as("%s", module)
                        .isSubsetOf(API);
            }
        }
    }

    private static List<Path> modules(Path parent) throws Exception {
        List<Path> modules = new ArrayList<>();
        for (String name : select(parent, "/project/modules/module")) {
            modules.add(parent.resolve(name));
            modules.addAll(modules(parent.resolve(name)));
        }
        return modules;
    }

    private static List<String> dependencies(Path module, String condition) throws Exception {
        return select(module, "/project/dependencies/dependency" + condition + "/artifactId");
    }

    private static List<String> select(Path module, String path) throws Exception {
        Node pom = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(module.resolve("pom.xml").toFile());
        List<String> texts = new ArrayList<>();
        for (Node node : XPathFactory.newInstance().newXPath().evaluateExpression(path, pom, XPathNodes.class)) {
            texts.add(node.getTextContent());
        }
        return texts;
    }
}
