package dev.graftsql.connector.iceberg;

import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Expression;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.extension.TokenCursor;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.ManageSnapshots;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/** What {@code CALL system.name(...)} runs. The first parameter of each is {@code table}. */
enum Procedure {
    ROLLBACK_TO_SNAPSHOT(1, List.of("snapshot_id")),
    ROLLBACK_TO_TIMESTAMP(1, List.of("timestamp")),
    SET_CURRENT_SNAPSHOT(0, List.of("snapshot_id", "ref")),
    FAST_FORWARD(2, List.of("branch", "to")),
    EXPIRE_SNAPSHOTS(
            0, List.of("older_than", "retain_last", "max_concurrent_deletes", "stream_results", "snapshot_ids"));

    private static final String TABLE = "table";

    private final int required;
    private final List<String> parameters;

    Procedure(int required, List<String> parameters) {
        this.required = required + 1;
        this.parameters = Stream.concat(Stream.of(TABLE), parameters.stream()).toList();
    }

    private record Arguments(Map<String, Expression> written, SessionContext session) {
        Optional<Object> get(String name, DataType type) {
            return Optional.ofNullable(written.get(name))
                    .map(value -> session.resolve(value, List.of()))
                    .map(value -> {
                        if (!value.isFoldable()) {
                            throw new GraftException(
                                    "NON_FOLDABLE_ARGUMENT", "The argument " + name + " must be a constant.");
                        }
                        return session.evaluate(session.resolve(
                                new Cast(
                                        value,
                                        type,
                                        Cast.Mode.ANSI,
                                        session.settings().zone(),
                                        true),
                                List.of()));
                    });
        }

        Optional<Long> number(String name) {
            return get(name, AtomicType.LONG).map(Long.class::cast);
        }

        Optional<Long> millis(String name) {
            return get(name, AtomicType.TIMESTAMP).map(micros -> Math.floorDiv((Long) micros, 1000));
        }

        String text(String name) {
            return get(name, AtomicType.STRING).orElseThrow(() -> missing(name)).toString();
        }
    }

    static Optional<LogicalPlan> parse(List<String> name, TokenCursor text) {
        if (name.size() < 2 || name.size() > 3 || !name.get(name.size() - 2).equalsIgnoreCase("system")) {
            return Optional.empty();
        }
        Procedure found = Stream.of(values())
                .filter(procedure -> procedure.name().equalsIgnoreCase(name.getLast()))
                .findFirst()
                .orElseThrow(() ->
                        GraftException.unsupported("the procedure " + name.getLast() + ". Of Iceberg's it has "
                                + Stream.of(values())
                                        .map(procedure -> procedure.name().toLowerCase(Locale.ROOT))
                                        .collect(Collectors.joining(", "))));
        return Optional.of(found.command(name.subList(0, name.size() - 2), found.arguments(text)));
    }

    private Map<String, Expression> arguments(TokenCursor text) {
        Map<String, Expression> arguments = new HashMap<>();
        text.expect("(");
        boolean named = false;
        do {
            Optional<String> given = parameters.stream()
                    .filter(parameter -> text.accept(parameter, "=>"))
                    .findFirst();
            named |= given.isPresent();
            if (given.isEmpty() && (named || arguments.size() == parameters.size())) {
                throw new GraftException(
                                "UNRECOGNIZED_PARAMETER_NAME", "The procedure's parameters are " + parameters + ".")
                        .at(text.position());
            }
            String parameter = given.orElseGet(() -> parameters.get(arguments.size()));
            if (arguments.put(parameter, text.expression()) != null) {
                throw new GraftException(
                        "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT", "The argument " + parameter + " is given twice.");
            }
        } while (text.accept(","));
        text.expect(")");
        for (String parameter : parameters.subList(0, required)) {
            if (!arguments.containsKey(parameter)) {
                throw missing(parameter);
            }
        }
        return arguments;
    }

    private static GraftException missing(String parameter) {
        return new GraftException("REQUIRED_PARAMETER_NOT_FOUND", "The procedure needs a value for " + parameter + ".");
    }

    private LogicalPlan command(List<String> catalog, Map<String, Expression> written) {
        return new TableCommand(
                "CALL",
                session -> {
                    List<String> table = session.parser().parseIdentifier(new Arguments(written, session).text(TABLE));
                    if (catalog.isEmpty() || table.size() > 2 || table.getLast().contains("/")) {
                        return table;
                    }
                    String database = table.size() == 2
                            ? table.getFirst()
                            : session.catalog().currentCatalog().equalsIgnoreCase(catalog.getFirst())
                                    ? session.catalog().currentDatabase()
                                    : "default";
                    return List.of(catalog.getFirst(), database, table.getLast());
                },
                result(),
                (table, handle) -> List.of(
                        run(table, new Arguments(written, handle.context().session()))));
    }

    private StructType result() {
        List<String> names = switch (this) {
            case ROLLBACK_TO_SNAPSHOT, ROLLBACK_TO_TIMESTAMP, SET_CURRENT_SNAPSHOT ->
                List.of("previous_snapshot_id", "current_snapshot_id");
            case FAST_FORWARD -> List.of("branch_updated", "previous_ref", "updated_ref");
            case EXPIRE_SNAPSHOTS -> Expiry.COUNTS;
        };
        return new StructType(names.stream()
                .map(name -> new StructField(name, name.equals("branch_updated") ? AtomicType.STRING : AtomicType.LONG))
                .toList());
    }

    private List<@Nullable Object> run(Table table, Arguments given) {
        return switch (this) {
            case ROLLBACK_TO_SNAPSHOT ->
                moveMain(
                        table,
                        refs -> refs.rollbackTo(given.number("snapshot_id").orElseThrow(() -> missing("snapshot_id"))));
            case ROLLBACK_TO_TIMESTAMP ->
                moveMain(
                        table,
                        refs -> refs.rollbackToTime(given.millis("timestamp").orElseThrow(() -> missing("timestamp"))));
            case SET_CURRENT_SNAPSHOT -> moveMain(table, refs -> refs.setCurrentSnapshot(chosenSnapshot(table, given)));
            case FAST_FORWARD -> {
                String branch = given.text("branch");
                Long before = headOf(table, branch);
                table.manageSnapshots()
                        .fastForwardBranch(branch, given.text("to"))
                        .commit();
                yield Arrays.<@Nullable Object>asList(branch, before, headOf(table, branch));
            }
            case EXPIRE_SNAPSHOTS -> {
                ExpireSnapshots expire = table.expireSnapshots();
                given.millis("older_than").ifPresent(expire::expireOlderThan);
                given.number("retain_last")
                        .ifPresent(count -> expire.retainLast(Math.clamp(count, 0, Integer.MAX_VALUE)));
                given.get("snapshot_ids", new ArrayType(AtomicType.LONG))
                        .ifPresent(ids -> ((List<?>) ids)
                                .stream().filter(Objects::nonNull).forEach(id -> expire.expireSnapshotId((Long) id)));
                yield new Expiry(table).commit(expire);
            }
        };
    }

    private static long chosenSnapshot(Table table, Arguments given) {
        if (given.written().containsKey("snapshot_id") == given.written().containsKey("ref")) {
            throw missing("either snapshot_id or ref");
        }
        return given.number("snapshot_id")
                .or(() -> Optional.ofNullable(headOf(table, given.text("ref"))))
                .orElseThrow(() -> new GraftException(
                        "INVALID_PARAMETER_VALUE.ICEBERG", "The table has no tag or branch of that name."));
    }

    private static List<@Nullable Object> moveMain(Table table, UnaryOperator<ManageSnapshots> move) {
        Long before = headOf(table, SnapshotRef.MAIN_BRANCH);
        move.apply(table.manageSnapshots()).commit();
        return Arrays.<@Nullable Object>asList(before, headOf(table, SnapshotRef.MAIN_BRANCH));
    }

    private static @Nullable Long headOf(Table table, String ref) {
        table.refresh();
        Snapshot head = table.snapshot(ref);
        return head == null ? null : head.snapshotId();
    }
}
