package dev.graftsql.engine.session;

import dev.graftsql.InsertedBatch;
import dev.graftsql.QueryResult;
import dev.graftsql.engine.parser.Parameters;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Union;
import dev.graftsql.table.Write;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.unresolved.InlineTable;
import dev.graftsql.unresolved.UnresolvedWrite;
import dev.graftsql.unresolved.WriteTarget;
import dev.graftsql.value.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs one INSERT for many lists of values, as one write. Its VALUES are parsed once and repeated. An INSERT of a query, which may
 * read what the lists before it gave, is run for each in a transaction of its own.
 *
 * @param parser gives the statement's recipe for some values
 * @param begin starts a part of the work under the statement's text and cancellation
 */
record InsertBatch(
        Session session,
        List<List<Literal>> lists,
        Function<Parameters, PlanRecipe> parser,
        Function<PlanRecipe, StatementRun> begin) {
    private enum Way {
        REPEAT_VALUES,
        HOLD_EACH,
        NONE
    }

    /** The statement with a mark for each value. The marks are random, so that no text of the user's is one. */
    private record Template(LogicalPlan plan, Map<Bytes, Integer> marks) {
        int markOf(Expression expression) {
            return expression instanceof Literal literal && literal.value() instanceof Bytes text
                    ? marks.getOrDefault(text, -1)
                    : -1;
        }
    }

    Optional<InsertedBatch> run() {
        var rowsEach = new AtomicLong();
        return switch (begin.apply(recipeOf(lists.getFirst())).inspect(first -> way(first, rowsEach))) {
            case REPEAT_VALUES -> {
                try (QueryResult result = begin.apply(this::repeated).execute()) {
                    yield Optional.of(
                            new InsertedBatch(Collections.nCopies(lists.size(), rowsEach.get()), result.warnings()));
                }
            }
            case HOLD_EACH -> Optional.of(holdEach());
            case NONE -> Optional.empty();
        };
    }

    private PlanRecipe recipeOf(List<Literal> values) {
        return parser.apply(new Parameters(values, Map.of()));
    }

    private Template template(StatementContext context) {
        String prefix = "mark_" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "_";
        Map<Bytes, Integer> marks = new HashMap<>();
        List<Literal> values = new ArrayList<>();
        for (int i = 0; i < lists.getFirst().size(); i++) {
            marks.put(Bytes.of(prefix + i), i);
            values.add(Literal.of(prefix + i));
        }
        return new Template(recipeOf(values).build(context), marks);
    }

    private Way way(QueryExecution first, AtomicLong rowsEach) {
        if (!(first.parsed() instanceof UnresolvedWrite write
                && write.target() instanceof WriteTarget.IntoTable insert
                && !insert.overwrite()
                && write.replaceWhere() == null)) {
            return Way.NONE;
        }
        Template template;
        try {
            template = template(first.context());
        } catch (GraftException _) {
            // A value stands where the parser needs to know it.
            return Way.NONE;
        }
        if (!(template.plan instanceof UnresolvedWrite marked
                && marked.target() instanceof WriteTarget.IntoTable target
                && target.name().equals(insert.name()))) {
            return Way.NONE;
        }
        if (marked.query() instanceof InlineTable values && hasEveryMark(values, template)) {
            rowsEach.set(values.rows().size());
            return Way.REPEAT_VALUES;
        }
        return first.analyzed() instanceof Write analyzed && HeldInserts.canHold(analyzed) ? Way.HOLD_EACH : Way.NONE;
    }

    private static boolean hasEveryMark(InlineTable values, Template template) {
        return values.expressions().stream()
                        .flatMap(cell -> cell.collect(Literal.class).stream())
                        .mapToInt(template::markOf)
                        .filter(mark -> mark >= 0)
                        .distinct()
                        .count()
                == template.marks.size();
    }

    /** VALUES gives its rows a common type, which could change a value. So only lists of like types share one. */
    private LogicalPlan repeated(StatementContext context) {
        Template template = template(context);
        var write = (UnresolvedWrite) template.plan;
        var values = (InlineTable) write.query();
        List<@Nullable DataType> usual = usualTypes(values, template);
        Map<List<DataType>, List<List<Expression>>> groups = new LinkedHashMap<>();
        for (List<Literal> list : lists) {
            List<List<Expression>> rows = groups.computeIfAbsent(typesOf(list, usual), _ -> new ArrayList<>());
            for (List<Expression> row : values.rows()) {
                rows.add(row.stream().map(cell -> filled(cell, list, template)).toList());
            }
        }
        List<LogicalPlan> inserts = groups.values().stream()
                .map(rows ->
                        write.mapChildren(_ -> new InlineTable(values.columnNames(), rows).withOrigin(values.origin())))
                .toList();
        if (inserts.size() == 1) {
            return inserts.getFirst();
        }
        List<Write> writes = inserts.stream()
                .map(insert -> (Write) context.resolver().resolve(insert))
                .toList();
        return writes.getFirst()
                .withChild(Union.of(writes.stream().map(Write::child).toList()));
    }

    private static Expression filled(Expression cell, List<Literal> list, Template template) {
        return cell.transformUp(part -> {
            int mark = template.markOf(part);
            return mark < 0
                    ? part
                    : new Literal(list.get(mark).value(), list.get(mark).type());
        });
    }

    /** For each value that is a whole cell of a lone row, its first type but NULL's; else null. */
    private List<@Nullable DataType> usualTypes(InlineTable values, Template template) {
        List<@Nullable DataType> usual = new ArrayList<>(Collections.nCopies(template.marks.size(), null));
        if (values.rows().size() == 1) {
            values.expressions().stream()
                    .mapToInt(template::markOf)
                    .filter(mark -> mark >= 0)
                    .forEach(mark -> usual.set(
                            mark,
                            lists.stream()
                                    .map(list -> list.get(mark).type())
                                    .filter(type -> type != AtomicType.NULL)
                                    .findFirst()
                                    .orElse(AtomicType.NULL)));
        }
        return usual;
    }

    /** In a whole cell, neither a NULL nor a decimal's precision changes what the others become. */
    private static List<DataType> typesOf(List<Literal> list, List<@Nullable DataType> usual) {
        List<DataType> types = new ArrayList<>(list.size());
        for (Literal value : list) {
            DataType whole = usual.get(types.size());
            DataType type = whole != null && value.type() == AtomicType.NULL ? whole : value.type();
            types.add(
                    whole != null && type instanceof DecimalType decimal
                            ? new DecimalType(DecimalType.MAX_PRECISION, decimal.scale())
                            : type);
        }
        return types;
    }

    private InsertedBatch holdEach() {
        List<Long> counts = new ArrayList<>();
        Set<String> warnings = new LinkedHashSet<>();
        try (var own = new HeldInserts(session, session.transaction())) {
            for (List<Literal> list : lists) {
                try (QueryResult result =
                        begin.apply(new Within(own, recipeOf(list))).execute()) {
                    counts.add(result.updateCount());
                    warnings.addAll(result.warnings());
                }
            }
            own.commit(begin);
        }
        return new InsertedBatch(counts, List.copyOf(warnings));
    }

    private record Within(HeldInserts own, PlanRecipe insert) implements PlanRecipe {
        @Override
        public LogicalPlan build(StatementContext context) {
            return insert.build(context);
        }

        @Override
        public HeldInserts transaction(Session session) {
            return own;
        }
    }
}
