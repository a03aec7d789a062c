package dev.graftsql.examples.sparkoffload.connect;

import java.util.UUID;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.ReattachExecuteRequest;
import org.apache.spark.connect.proto.ReleaseExecuteRequest;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.sparkproject.io.grpc.StatusRuntimeException;

/**
 * One plan's run on the server. It is reattachable, since only then does Spark wait for a slow reader. In return Spark ends the
 * stream now and then, to be asked for the rest, and keeps the run until it is released.
 */
final class Execution implements AutoCloseable {
    private static final int RELEASE_POLLS = 20;

    private final Connection connection;
    private final Remote remote;
    private final ExecutePlanRequest request;
    private Exchange<ExecutePlanResponse> stream;
    private String lastResponse = "";
    private boolean complete;

    Execution(Connection connection, Remote remote, ExecutePlanRequest.Builder plan) {
        this.connection = connection;
        this.remote = remote;
        plan.addRequestOptionsBuilder().getReattachOptionsBuilder().setReattachable(true);
        request = plan.setClientType("graft")
                .setOperationId(UUID.randomUUID().toString())
                .build();
        stream = connection.send(SparkConnectServiceGrpc.getExecutePlanMethod(), request);
    }

    /** The next response, or null if none came within a moment. A failure is thrown. */
    @Nullable
    ExecutePlanResponse poll() {
        if (stream.hasEnded()) {
            reattach();
        }
        ExecutePlanResponse response = stream.poll();
        if (response != null) {
            lastResponse = response.getResponseId();
            complete = response.hasResultComplete();
        }
        return response;
    }

    boolean hasEnded() {
        return complete;
    }

    private void reattach() {
        ReattachExecuteRequest.Builder rest = ReattachExecuteRequest.newBuilder()
                .setSessionId(request.getSessionId())
                .setClientObservedServerSideSessionId(request.getClientObservedServerSideSessionId())
                .setUserContext(request.getUserContext())
                .setOperationId(request.getOperationId());
        if (!lastResponse.isEmpty()) {
            rest.setLastResponseId(lastResponse);
        }
        stream = connection.send(SparkConnectServiceGrpc.getReattachExecuteMethod(), rest.build());
    }

    /** Has the server forget the run, and stop it if it is still going. */
    @Override
    public void close() {
        ReleaseExecuteRequest release = ReleaseExecuteRequest.newBuilder()
                .setSessionId(request.getSessionId())
                .setUserContext(request.getUserContext())
                .setOperationId(request.getOperationId())
                .setReleaseAll(ReleaseExecuteRequest.ReleaseAll.getDefaultInstance())
                .build();
        var exchange = connection.send(SparkConnectServiceGrpc.getReleaseExecuteMethod(), release);
        boolean interrupted = Thread.interrupted();
        try {
            for (int polls = 0; polls < RELEASE_POLLS && !exchange.hasEnded(); polls++) {
                exchange.poll();
            }
        } catch (StatusRuntimeException e) {
            LoggerFactory.getLogger(Execution.class)
                    .warn(
                            "Cannot release the operation {} on {}: {}",
                            request.getOperationId(),
                            remote,
                            e.getStatus().getCode());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
