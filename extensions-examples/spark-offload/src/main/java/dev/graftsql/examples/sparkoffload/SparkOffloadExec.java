package dev.graftsql.examples.sparkoffload;

import dev.graftsql.examples.sparkoffload.connect.Remote;
import dev.graftsql.examples.sparkoffload.connect.SparkClient;
import dev.graftsql.examples.sparkoffload.connect.SparkSession;
import dev.graftsql.expression.Attribute;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.ExecutionContext;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.table.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Has Spark run a plan, and gives its rows as they arrive. */
final class SparkOffloadExec extends PhysicalPlan {
    private static final Map<String, String> NO_BROADCASTS =
            Map.of("spark.sql.autoBroadcastJoinThreshold", "-1", "spark.sql.adaptive.autoBroadcastJoinThreshold", "-1");

    private final SparkPart part;
    private final SparkClient client;
    private final Remote remote;

    SparkOffloadExec(SparkPart part, SparkClient client, Remote remote) {
        super(List.of());
        this.part = part;
        this.client = client;
        this.remote = remote;
    }

    @Override
    public Pipeline open(ExecutionContext context) {
        return Pipeline.of(() -> List.of(() -> {
            BatchReader rows = start(context, Map.of());
            return part.plan() instanceof Write ? rows : new SecondTry(rows, () -> start(context, NO_BROADCASTS));
        }));
    }

    private BatchReader start(ExecutionContext context, Map<String, String> moreSettings) {
        SessionContext session = context.session();
        Map<String, String> settings = new HashMap<>(OffloadSettings.forSpark(session.settings()));
        settings.putAll(moreSettings);
        SparkSession spark = client.open(remote, session.user(), settings, context::checkCancelled);
        return part.job().start(spark, context);
    }

    /** The engine prints these only as far as the user may see them. */
    @Override
    public List<LogicalPlan> innerPlans() {
        return List.of(part.plan());
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return part.output();
    }

    @Override
    protected List<?> fields() {
        return List.of(part);
    }

    @Override
    protected String details() {
        return remote.toString();
    }
}
