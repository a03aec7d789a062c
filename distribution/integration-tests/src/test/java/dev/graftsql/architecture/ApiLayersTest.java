package dev.graftsql.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The API's packages depend one way, but for those that its published signatures tie to each other. */
class ApiLayersTest {
    private static final String API = "dev.graftsql";

    /**
     * Plans and what their nodes hold. A subquery holds a plan, a call a function, and a relation a source.
     * A command runs in a {@code SessionContext} and declares accesses; that context gives plans and the catalog; and
     * the extension points of all of them extend {@code Extension}, which is in the context's package.
     */
    private static final Set<String> PLANS =
            Set.of("plan", "expression", "function", "extension", "catalog", "policy", "physical", "source");

    /** From the bottom up. A package may use its own layer and those below it. */
    private static final List<Set<String>> LAYERS = List.of(
            Set.of("annotation"),
            Set.of("error"),
            Set.of("tree"),
            Set.of("setting"),
            Set.of("storage"),
            Set.of("value"),
            Set.of("internal.icu"),
            Set.of("type"),
            Set.of("variant"),
            Set.of("vector"),
            PLANS,
            Set.of("format"),
            Set.of("table"),
            Set.of("unresolved"),
            Set.of("internal.base"),
            Set.of(""),
            Set.of("internal"));

    private static final JavaClasses CLASSES =
            Distribution.ownClasses(Distribution.ROOT.resolve("lib/graft-platform-api-0.1.0.jar"));

    @Test
    void everyPackageHasALayer() {
        assertThat(CLASSES.stream().map(ApiLayersTest::part).distinct())
                .containsExactlyInAnyOrderElementsOf(
                        LAYERS.stream().flatMap(Set::stream).toList());
    }

    @Test
    void dependenciesRunOneWay() {
        Set<String> violations = new TreeSet<>();
        for (JavaClass origin : CLASSES) {
            for (Dependency dependency : origin.getDirectDependenciesFromSelf()) {
                JavaClass target = dependency.getTargetClass().getBaseComponentType();
                if (target.getName().startsWith(API + ".") && layer(target) > layer(origin)) {
                    violations.add(origin.getName() + " uses " + target.getName());
                }
            }
        }
        assertThat(violations).isEmpty();
    }

    private static String part(JavaClass type) {
        return type.getPackageName().substring(API.length()).replaceFirst("^\\.", "");
    }

    private static int layer(JavaClass type) {
        return IntStream.range(0, LAYERS.size())
                .filter(index -> LAYERS.get(index).contains(part(type)))
                .findFirst()
                .orElse(-1);
    }
}
