package dev.graftsql.examples.sparkoffload.connect;

import dev.graftsql.error.GraftException;
import dev.graftsql.examples.sparkoffload.connect.SparkErrors.Cause;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.ConfigRequest.Operation;
import org.apache.spark.connect.proto.ConfigResponse;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.FetchErrorDetailsRequest;
import org.apache.spark.connect.proto.KeyValue;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.apache.spark.connect.proto.UserContext;
import org.jspecify.annotations.Nullable;
import org.sparkproject.io.grpc.StatusRuntimeException;

/** One job's connection to a session on the server, for one thread. */
public final class SparkSession implements AutoCloseable {
    public static final String BROADCAST_FAILED = "SPARK_OFFLOAD.BROADCAST_FAILED";

    /** What the plans and the decoder rely on, whatever the cluster's own defaults are. */
    private static final Map<String, String> FIXED = Map.of(
            "spark.sql.execution.arrow.useLargeVarTypes", "false",
            "spark.sql.execution.arrow.compression.codec", "none",
            "spark.connect.session.planCache.enabled", "false",
            "spark.sql.variable.substitute", "false",
            "spark.sql.parser.escapedStringLiterals", "false",
            "spark.sql.legacy.allowNonEmptyLocationInCTAS", "false",
            "spark.sql.legacy.keepCommandOutputSchema", "false");

    private final Connection connection;
    private final Remote remote;
    private final UserContext user;
    private final Map<String, String> settings;
    private final AtomicReference<UUID> sharedId;
    private Runnable cancellation;
    private String id = "";
    private String serverId = "";
    private boolean withholds;

    SparkSession(
            Connection connection,
            Remote remote,
            String user,
            Map<String, String> settings,
            AtomicReference<UUID> sharedId,
            Runnable cancellation) {
        this.connection = connection;
        this.remote = remote;
        this.user = UserContext.newBuilder().setUserId(user).build();
        this.settings = settings;
        this.sharedId = sharedId;
        this.cancellation = cancellation;
    }

    /** Errors keep only their conditions from now on, since Spark's messages quote plans and rows. */
    public void withholdMessages() {
        withholds = true;
    }

    /** Sends the settings. Each job does so first, since the server may have restarted or ended the session. */
    public void configure() {
        try {
            sendSettings();
        } catch (GraftException e) {
            if (!e.condition().startsWith("INVALID_HANDLE")) {
                throw e;
            }
            sharedId.set(UUID.randomUUID());
            sendSettings();
        }
    }

    private void sendSettings() {
        id = String.valueOf(sharedId.get());
        Map<String, String> all = new HashMap<>(settings);
        all.putAll(FIXED);
        set(all);
        List<String> unwanted =
                config(Operation.newBuilder().setGetAll(ConfigRequest.GetAll.getDefaultInstance())).stream()
                        .map(KeyValue::getKey)
                        .filter(key -> ClusterDefaults.changesAnswers(key) && !all.containsKey(key))
                        .toList();
        if (!unwanted.isEmpty()) {
            config(Operation.newBuilder()
                    .setUnset(ConfigRequest.Unset.newBuilder().addAllKeys(unwanted)));
        }
    }

    /** Other jobs share the session, so these must be settings that no job wants otherwise. */
    public void set(Map<String, String> more) {
        Operation.Builder operation = Operation.newBuilder();
        more.forEach((key, value) ->
                operation.getSetBuilder().addPairsBuilder().setKey(key).setValue(value));
        config(operation);
    }

    private List<KeyValue> config(Operation.Builder operation) {
        ConfigRequest request = ConfigRequest.newBuilder()
                .setSessionId(id)
                .setUserContext(user)
                .setOperation(operation)
                .build();
        var exchange = connection.send(SparkConnectServiceGrpc.getConfigMethod(), request);
        List<KeyValue> pairs = new ArrayList<>();
        while (!exchange.hasEnded()) {
            ConfigResponse response = poll(exchange::poll);
            if (response != null) {
                serverId = response.getServerSideSessionId();
                pairs.addAll(response.getPairsList());
            }
        }
        return pairs;
    }

    /** Runs a command to its end. */
    public void run(Plan plan) {
        drain(query(plan, List.of()), _ -> {});
    }

    /** For work that must be finished or cleaned up, whatever becomes of the statement. */
    public void ignoreCancels() {
        cancellation = () -> {};
    }

    /** The whole of a small result. */
    public List<List<@Nullable Object>> collect(Plan plan, List<DataType> types) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        drain(query(plan, types), batch -> IntStream.range(0, batch.size()).forEach(row -> rows.add(batch.row(row))));
        return rows;
    }

    private static void drain(BatchReader result, Consumer<Batch> action) {
        try (result) {
            for (Batch batch = result.next(); batch != null; batch = result.next()) {
                action.accept(batch);
            }
        }
    }

    /** Starts a query whose first columns have these types. Closing the reader before the end stops the cluster's work. */
    public BatchReader query(Plan plan, List<DataType> types) {
        Execution execution = new Execution(
                connection,
                remote,
                ExecutePlanRequest.newBuilder()
                        .setSessionId(id)
                        .setClientObservedServerSideSessionId(serverId)
                        .setUserContext(user)
                        .setPlan(plan));
        return new BatchReader() {
            private final Deque<Batch> arrived = new ArrayDeque<>();

            @Override
            public @Nullable Batch next() {
                if (arrived.isEmpty() && !execution.hasEnded()) {
                    ExecutePlanResponse response = poll(execution::poll);
                    if (response != null && response.hasArrowBatch()) {
                        ArrowBatches.decode(response.getArrowBatch().getData().toByteArray(), types, arrived::add);
                    }
                }
                return arrived.isEmpty() && !execution.hasEnded() ? Batch.of(types, List.of()) : arrived.poll();
            }

            @Override
            public void close() {
                execution.close();
            }
        };
    }

    private <R> @Nullable R poll(Supplier<@Nullable R> responses) {
        cancellation.run();
        try {
            return responses.get();
        } catch (StatusRuntimeException e) {
            cancellation.run();
            throw SparkErrors.of(e, remote, withholds, this::causes);
        }
    }

    /** An error's causes, outermost first. They say, for one, which record of a file is malformed. */
    private List<Cause> causes(String errorId) {
        FetchErrorDetailsRequest request = FetchErrorDetailsRequest.newBuilder()
                .setSessionId(id)
                .setUserContext(user)
                .setErrorId(errorId)
                .build();
        var exchange = connection.send(SparkConnectServiceGrpc.getFetchErrorDetailsMethod(), request);
        try {
            while (!exchange.hasEnded()) {
                cancellation.run();
                var details = exchange.poll();
                if (details != null) {
                    return IntStream.range(0, details.getErrorsCount())
                            .filter(index -> index != details.getRootErrorIdx())
                            .mapToObj(details::getErrors)
                            .map(error -> new Cause(error.getSparkThrowable().getErrorClass(), error.getMessage()))
                            .toList();
                }
            }
        } catch (StatusRuntimeException e) {
            return List.of(
                    new Cause("", "what cannot be fetched: " + e.getStatus().getCode() + "."));
        }
        return List.of();
    }

    @Override
    public void close() {
        connection.close();
    }
}
