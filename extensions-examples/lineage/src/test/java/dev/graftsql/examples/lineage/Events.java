package dev.graftsql.examples.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.graftsql.testkit.TestSession;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineage.RunEvent;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Reads events with OpenLineage's own client, and puts them into words. */
final class Events {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private Events() {}

    /** The client writes its own schemas' addresses, so an event comes back the same only if it names those. */
    private static RunEvent parse(String json) {
        RunEvent event = OpenLineageClientUtils.runEventFromJson(json);
        assertThat(event.getEventTime()).isNotNull();
        assertThat(withoutTime(OpenLineageClientUtils.toJson(event))).isEqualTo(withoutTime(json));
        assertThat(output(event).getFacets().getAdditionalProperties()).isEmpty();
        assertThat(event.getJob().getFacets().getAdditionalProperties()).isEmpty();
        assertThat(event.getRun().getFacets().getAdditionalProperties()).containsOnlyKeys("graft_statement");
        return event;
    }

    /** The events that end runs. Each must follow its run's start, and no start may be left over. */
    static List<RunEvent> ends(List<String> events) {
        Map<UUID, RunEvent> running = new HashMap<>();
        List<RunEvent> ends = new ArrayList<>();
        for (String json : events) {
            RunEvent event = OpenLineageClientUtils.runEventFromJson(json);
            UUID run = event.getRun().getRunId();
            if (event.getEventType() == RunEvent.EventType.START) {
                assertThat(running.put(run, event)).isNull();
            } else {
                RunEvent start = Objects.requireNonNull(running.remove(run), json);
                assertThat(start.getJob().getName()).isEqualTo(event.getJob().getName());
                assertThat(start.getEventTime()).isBeforeOrEqualTo(event.getEventTime());
                ends.add(parse(json));
            }
        }
        assertThat(running).isEmpty();
        return ends;
    }

    static List<String> lines(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static OpenLineage.OutputDataset output(RunEvent event) {
        assertThat(event.getOutputs()).hasSize(1);
        return event.getOutputs().getFirst();
    }

    static List<String> inputs(RunEvent event) {
        return event.getInputs().stream()
                .map(input -> input.getNamespace() + " " + input.getName())
                .toList();
    }

    /** Lines such as {@code total < orders.amount AGGREGATION}, with {@code rows} for the dataset as a whole. */
    static List<String> lineage(RunEvent event) {
        OpenLineage.ColumnLineageDatasetFacet facet = output(event).getFacets().getColumnLineage();
        List<String> lines = new ArrayList<>();
        facet.getFields()
                .getAdditionalProperties()
                .forEach((column, from) -> describe(column, from.getInputFields(), lines));
        describe("rows", facet.getDataset(), lines);
        return lines;
    }

    static Map<String, Object> statement(RunEvent event) {
        return Objects.requireNonNull(
                        event.getRun().getFacets().getAdditionalProperties().get("graft_statement"))
                .getAdditionalProperties();
    }

    static void awaitDelivery(TestSession session) {
        await(() -> session.rows("SELECT sum(waiting) FROM lineage_status()").equals(List.of("0")));
    }

    static void await(BooleanSupplier condition) {
        Instant end = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("the wait").isBefore(end);
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
    }

    private static void describe(String column, List<OpenLineage.InputField> fields, List<String> lines) {
        for (OpenLineage.InputField field : fields) {
            String table = field.getName().replaceFirst("^spark_catalog\\.default\\.|.*/", "");
            field.getTransformations().forEach(how -> {
                assertThat(how.getType())
                        .isEqualTo(
                                how.getSubtype().matches("IDENTITY|TRANSFORMATION|AGGREGATION")
                                        ? "DIRECT"
                                        : "INDIRECT");
                lines.add(column + " < " + table + "." + field.getField() + " " + how.getSubtype());
            });
        }
    }

    private static ObjectNode withoutTime(String json) {
        try {
            return ((ObjectNode) new ObjectMapper().readTree(json)).without("eventTime");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
