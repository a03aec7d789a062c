package dev.graftsql.engine.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.extension.OptimizerRuleBuilder;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import dev.graftsql.tree.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Join-heavy queries keep the plans in plans/joins.txt. {@code -Dgraft.writePlans=true} puts the present ones there. */
class JoinOrderTest {
    private static final Path PLANS =
            Path.of(System.getProperty("graft.root"), "engine-bundle/src/test/resources/plans");
    private static final String DIVIDER = "----\n";

    @Test
    void plansAreThoseOfTheSnapshot(@TempDir Path folder) throws IOException {
        Path snapshot = PLANS.resolve("joins.txt");
        var last = new LastPlan();
        var records = new ArrayList<String>();
        try (TestSession session = TestPlatform.shared().sessionWith(last)) {
            session.execute(
                    "CREATE DATABASE join_order LOCATION '%s'; USE join_order".formatted(folder.resolve("tables")));
            try {
                session.execute(Files.readString(PLANS.resolve("tables.sql")));
                for (String record : Files.readString(snapshot).split("\n\n", -1)) {
                    String query = record.split(DIVIDER, -1)[0];
                    session.rows("EXPLAIN " + query);
                    records.add(query + DIVIDER + last.outline);
                }
            } finally {
                session.execute("USE default; DROP DATABASE join_order CASCADE");
            }
        }
        String plans = String.join("\n", records);
        if (Boolean.getBoolean("graft.writePlans")) {
            Files.writeString(snapshot, plans);
        }
        assertThat(snapshot).hasContent(plans);
    }

    private static final class LastPlan implements OptimizerRuleBuilder {
        private volatile String outline = "";

        @Override
        public OptimizerRuleBuilder.Batch batch() {
            return OptimizerRuleBuilder.Batch.LAST;
        }

        @Override
        public Rule<LogicalPlan> build(SessionContext session) {
            return plan -> {
                if (plan.contains(Join.class)) {
                    outline = JoinOutline.of(plan);
                }
                return plan;
            };
        }
    }
}
