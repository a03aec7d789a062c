package dev.graftsql.examples.sparkoffload;

import dev.graftsql.error.GraftException;
import dev.graftsql.examples.sparkoffload.connect.Remote;
import dev.graftsql.examples.sparkoffload.connect.SparkClient;
import dev.graftsql.extension.PlannerStrategy;
import dev.graftsql.extension.PlannerStrategyBuilder;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.setting.Setting;
import dev.graftsql.setting.Settings;
import dev.graftsql.table.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.osgi.service.component.annotations.Component;

/** plan → SparkOffload(plan), or StaysInGraft(the rest(SparkOffload(part), ...)). */
@Component
public final class OffloadToSpark implements PlannerStrategyBuilder {
    private final SparkClient client = new SparkClient();

    @Override
    public List<Setting<?>> settings() {
        return List.of(OffloadSettings.REMOTE, OffloadSettings.MODE, OffloadSettings.THRESHOLD);
    }

    @Override
    public PlannerStrategy build(SessionContext session) {
        return new Strategy(session);
    }

    @Override
    public void stop() {
        client.close();
    }

    private final class Strategy implements PlannerStrategy {
        private final SessionContext session;

        Strategy(SessionContext session) {
            this.session = session;
        }

        @Override
        public LogicalPlan prepare(LogicalPlan plan) {
            boolean isPlanned = plan instanceof Write || !(plan instanceof Command);
            return isPlanned && isWanted(plan) ? new Splitter(session).split(plan) : plan;
        }

        @Override
        public Optional<PhysicalPlan> plan(LogicalPlan node, Function<LogicalPlan, PhysicalPlan> planner) {
            if (node instanceof SparkPart part) {
                return Optional.of(new SparkOffloadExec(part, client, remote()));
            }
            if (node instanceof LocalPart part) {
                return Optional.of(new StaysInGraftExec(part.reasons(), planner.apply(part.child())));
            }
            return Optional.empty();
        }

        private boolean isWanted(LogicalPlan plan) {
            Settings settings = session.settings();
            return switch (settings.get(OffloadSettings.MODE)) {
                case NEVER -> false;
                case AUTO ->
                    settings.get(OffloadSettings.REMOTE).isPresent()
                            && (Workload.needsSpark(plan)
                                    || Workload.bytes(plan, session) > settings.get(OffloadSettings.THRESHOLD));
                case ALWAYS, ONLY -> true;
            };
        }

        private Remote remote() {
            return session.settings()
                    .get(OffloadSettings.REMOTE)
                    .orElseThrow(() -> new GraftException(
                            "SPARK_OFFLOAD.NO_REMOTE",
                            "graft.spark.mode asks for Spark, but graft.spark.remote names no server."));
        }
    }
}
