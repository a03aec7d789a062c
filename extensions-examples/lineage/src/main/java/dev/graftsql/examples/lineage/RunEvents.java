package dev.graftsql.examples.lineage;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.graftsql.DataAddress;
import dev.graftsql.QueryRecord;
import dev.graftsql.WriteRecord;
import dev.graftsql.error.GraftException;
import dev.graftsql.examples.lineage.Facets.Kind;
import dev.graftsql.expression.Attribute;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.type.StructType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Makes OpenLineage's run events, as JSON. Each write is a run of a job that is named for its target. */
record RunEvents(String namespace, boolean withSql) {
    /** Jackson's default keeps buffers in the calling thread, which would pin the plugin. */
    private static final JSON WRITER = JSON.builder(JsonFactory.builder()
                    .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
                    .build())
            .build();

    List<Event> of(WriteRecord write) {
        Map<Dataset, Facets> inputs = new LinkedHashMap<>();
        Flow flow = new PlanTracer(relation -> write.source(relation)
                        .map(address -> {
                            List<Dataset> read = Dataset.of(address, namespace);
                            read.forEach(dataset -> inputs.computeIfAbsent(
                                    dataset,
                                    _ -> described(address, relation.source().schema())));
                            return read;
                        })
                        .orElse(List.of()))
                .trace(write.plan(), Flow.empty());

        Facets target = described(write.target(), write.columns());
        Facets result = new Facets();
        Facets run = run(write.statement(), write.stream());
        GraftException failure = write.failure();
        if (failure == null) {
            target.add(Kind.COLUMN_LINEAGE, columnLineage(write, flow));
            lifecycle(write.mode())
                    .ifPresent(change -> target.add(Kind.LIFECYCLE, Map.of("lifecycleStateChange", change)));
            write.rows().ifPresent(rows -> result.add(Kind.STATISTICS, Map.of("rowCount", rows)));
        } else {
            // The message can quote values.
            run.add(Kind.ERROR, Map.of("message", failure.condition(), "programmingLanguage", "SQL"));
        }
        Dataset output = Dataset.of(write.target(), namespace).getFirst();
        Map<String, Object> written = dataset(output, target);
        written.put("outputFacets", result.json());
        boolean streaming = write.stream().isPresent();
        return events(
                write.statement().started(),
                write.state(),
                run,
                job(
                        streaming ? "stream" : write.mode().name().toLowerCase(Locale.ROOT),
                        output,
                        write.statement(),
                        streaming),
                inputs.entrySet().stream()
                        .map(input -> dataset(input.getKey(), input.getValue()))
                        .toList(),
                written);
    }

    /** For a command that has changed a table's rows or files with no query, as TRUNCATE TABLE does. */
    List<Event> of(QueryRecord statement, String command, List<String> table) {
        Dataset output = Dataset.ofTable(table, namespace);
        return events(
                statement.started(),
                statement.state(),
                run(statement, Optional.empty()),
                job(command.replaceAll("(?<=[a-z])(?=[A-Z])", "_").toLowerCase(Locale.ROOT), output, statement, false),
                List.of(),
                dataset(output, new Facets()));
    }

    /** OpenLineage requires a start for each run. It is made with the end, since only then is the write known. */
    private static List<Event> events(
            Instant started,
            QueryRecord.State state,
            Facets run,
            Map<String, Object> job,
            List<Map<String, Object>> inputs,
            Map<String, Object> output) {
        String type = switch (state) {
            case RUNNING -> "RUNNING";
            case FINISHED -> "COMPLETE";
            case FAILED -> "FAIL";
            case CANCELLED -> "ABORT";
        };
        String id = UUID.randomUUID().toString();
        return List.of(
                event("START", started, Map.of("runId", id), job, List.of(), List.of()),
                event(type, Instant.now(), Map.of("runId", id, "facets", run.json()), job, inputs, List.of(output)));
    }

    private static Event event(
            String type,
            Instant time,
            Map<String, Object> run,
            Map<String, Object> job,
            List<Map<String, Object>> inputs,
            List<Map<String, Object>> outputs) {
        Map<String, Object> event = Map.of(
                "eventType",
                type,
                "eventTime",
                time.toString(),
                "producer",
                Facets.PRODUCER,
                "schemaURL",
                Facets.SPEC + "RunEvent",
                "run",
                run,
                "job",
                job,
                "inputs",
                inputs,
                "outputs",
                outputs);
        try {
            return new Event(String.valueOf(job.get("name")), WRITER.asString(event));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Facets run(QueryRecord statement, Optional<UUID> stream) {
        Map<String, Object> fields = new HashMap<>(Map.of(
                "id",
                statement.id(),
                "user",
                statement.user(),
                "started",
                statement.started().toString()));
        stream.ifPresent(id -> fields.put("stream", id.toString()));
        return new Facets().add(Kind.STATEMENT, fields);
    }

    private Map<String, Object> job(String action, Dataset output, QueryRecord statement, boolean streaming) {
        Facets facets = new Facets()
                .add(
                        Kind.JOB_TYPE,
                        Map.of(
                                "processingType",
                                streaming ? "STREAMING" : "BATCH",
                                "integration",
                                "GRAFT",
                                "jobType",
                                "QUERY"));
        if (withSql && !streaming) {
            facets.add(Kind.SQL, Map.of("query", statement.text()));
        }
        return Map.of("namespace", namespace, "name", action + "." + output.name(), "facets", facets.json());
    }

    private static Optional<String> lifecycle(WriteRequest.Mode mode) {
        return switch (mode) {
            case CREATE -> Optional.of("CREATE");
            case REPLACE, OVERWRITE, OVERWRITE_PARTITIONS -> Optional.of("OVERWRITE");
            case APPEND, CHANGE_ROWS -> Optional.empty();
        };
    }

    /** A table of a catalog is linked to its files, so that those who use them by path meet it. */
    private static Facets described(DataAddress address, StructType columns) {
        List<Map<String, String>> fields = columns.fields().stream()
                .map(field -> Map.of("name", field.name(), "type", field.type().typeName()))
                .toList();
        Facets facets = new Facets().add(Kind.SCHEMA, Map.of("fields", fields));
        List<Map<String, String>> links = Dataset.places(address).stream()
                .map(place -> Map.of("namespace", place.namespace(), "name", place.name(), "type", "LOCATION"))
                .toList();
        return address.name().isEmpty() || links.isEmpty()
                ? facets
                : facets.add(Kind.SYMLINKS, Map.of("identifiers", links));
    }

    private static Map<String, Object> dataset(Dataset dataset, Facets facets) {
        return new HashMap<>(Map.of("namespace", dataset.namespace(), "name", dataset.name(), "facets", facets.json()));
    }

    /** The columns after the target's say which change each row is, and so decide its rows. */
    private static Map<String, Object> columnLineage(WriteRecord write, Flow flow) {
        Map<String, Object> fields = new LinkedHashMap<>();
        Set<Use> rows = new LinkedHashSet<>(flow.rows());
        List<Attribute> values = write.plan().output();
        for (int i = 0; i < values.size(); i++) {
            Set<Use> uses = flow.of(values.get(i));
            if (i >= write.columns().size()) {
                rows.addAll(Use.then(uses, Influence.FILTER));
            } else if (!uses.isEmpty()) {
                fields.put(write.columns().field(i).name(), Map.of("inputFields", inputFields(uses)));
            }
        }
        return Map.of("fields", fields, "dataset", inputFields(rows));
    }

    private static List<Map<String, Object>> inputFields(Set<Use> uses) {
        Map<Map<String, Object>, List<Map<String, String>>> byField = new LinkedHashMap<>();
        for (Use use : uses) {
            byField.computeIfAbsent(
                            Map.of(
                                    "namespace",
                                    use.dataset().namespace(),
                                    "name",
                                    use.dataset().name(),
                                    "field",
                                    use.column()),
                            _ -> new ArrayList<>())
                    .add(Map.of(
                            "type",
                            use.influence().isDirect() ? "DIRECT" : "INDIRECT",
                            "subtype",
                            use.influence().name()));
        }
        List<Map<String, Object>> fields = new ArrayList<>();
        byField.forEach((field, transformations) -> {
            fields.add(new HashMap<>(field));
            fields.getLast().put("transformations", transformations);
        });
        return fields;
    }
}
