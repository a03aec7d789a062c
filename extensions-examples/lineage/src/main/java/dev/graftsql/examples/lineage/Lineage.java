package dev.graftsql.examples.lineage;

import dev.graftsql.QueryListener;
import dev.graftsql.QueryRecord;
import dev.graftsql.WriteRecord;
import dev.graftsql.expression.Attribute;
import dev.graftsql.extension.FunctionProvider;
import dev.graftsql.extension.PluginContext;
import dev.graftsql.function.Binding;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Setting;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Makes the events of each write, while its plan can still be read, and leaves the text to the couriers. */
@Component
public final class Lineage implements QueryListener, FunctionProvider {
    private static final StructType STATUS = StructType.of(
            new StructField("destination", AtomicType.STRING),
            new StructField("delivered", AtomicType.LONG),
            new StructField("waiting", AtomicType.LONG),
            new StructField("dropped", AtomicType.LONG),
            new StructField("problem", AtomicType.STRING));

    /** The commands whose changes {@link #onWrite} hears of. */
    private static final Set<String> TOLD_BY_WRITES = Set.of("Write", "StartStream");

    private volatile @Nullable RunEvents events;
    private volatile List<Courier> couriers = List.of();

    @Override
    public List<Setting<?>> settings() {
        return LineageSettings.ALL;
    }

    @Override
    public void start(PluginContext context) {
        events = new RunEvents(
                LineageSettings.get(context, LineageSettings.NAMESPACE),
                LineageSettings.get(context, LineageSettings.SQL));
        long capacity = LineageSettings.get(context, LineageSettings.QUEUE_SIZE);
        couriers = LineageSettings.destinations(context).stream()
                .map(destination -> new Courier(destination, capacity, context.home()))
                .toList();
        couriers.forEach(Courier::start);
    }

    @Override
    public void onWrite(WriteRecord write) {
        send(Objects.requireNonNull(events).of(write));
    }

    /** A command that changes a table with no write of rows is known only by what it declared. */
    @Override
    public void onEnd(QueryRecord query) {
        if (query.state() != QueryRecord.State.FINISHED
                || query.commands().stream().anyMatch(command -> TOLD_BY_WRITES.contains(command.name()))) {
            return;
        }
        for (QueryRecord.CommandRecord command : query.commands()) {
            command.accesses().stream()
                    .filter(access -> access.action() == Access.Action.WRITE && access.target() == Access.Target.TABLE)
                    .map(Access::name)
                    .distinct()
                    .forEach(table -> send(Objects.requireNonNull(events).of(query, command.name(), table)));
        }
    }

    @Override
    public List<SqlFunction> functions() {
        return List.of(SqlFunction.table("lineage_status")
                .help(
                        "For each destination, how many lineage events have arrived, wait or were dropped since the plugin started.")
                .bind(_ -> Binding.table(new LocalRelation(
                        Attribute.of(STATUS),
                        couriers.stream().map(Lineage::status).toList()))));
    }

    @Override
    public void stop() {
        couriers.forEach(Courier::beginStop);
        try {
            for (Courier courier : couriers) {
                courier.awaitStop();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void send(List<Event> run) {
        couriers.forEach(courier -> courier.offer(run));
    }

    private static List<@Nullable Object> status(Courier courier) {
        Backlog.Status status = courier.status();
        return Arrays.<@Nullable Object>asList(
                status.destination(), status.delivered(), status.waiting(), status.dropped(), status.problem());
    }
}
