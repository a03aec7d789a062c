package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Call;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Expand;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Offset;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Range;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.SubqueryAlias;
import dev.graftsql.plan.Union;
import dev.graftsql.plan.View;
import dev.graftsql.plan.Window;
import dev.graftsql.plan.WithCte;
import dev.graftsql.table.Write;
import dev.graftsql.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates one statement's plans, each node once. A node's frame has each of its columns, under its generated name. */
public final class PlanTranslator {
    private static final int MAX_HEIGHT = 100;
    /** Common tables are written out at each use, so a short query can make a very large plan. */
    private static final int MAX_NODES = 20_000;

    /** A translated node, and what is known of it with all that is beneath it. */
    private static final class Sent {
        final Set<StoredTable> tables = new HashSet<>();

        @Nullable
        SparkFrame frame;

        @Nullable
        Untranslatable refusal;

        boolean hasBarrier;
        int height;
        int nodes = 1;

        SparkFrame frame() {
            if (refusal != null) {
                throw refusal;
            }
            return Objects.requireNonNull(frame);
        }

        SparkFrame include(Sent input) {
            SparkFrame included = input.frame();
            tables.addAll(input.tables);
            hasBarrier |= input.hasBarrier;
            height = Math.max(height, input.height + 1);
            nodes += input.nodes;
            if (height > MAX_HEIGHT || nodes > MAX_NODES) {
                throw new Untranslatable(
                        "the plan is more than " + MAX_HEIGHT + " nodes high or has more than " + MAX_NODES);
            }
            return included;
        }
    }

    private record Definition(LogicalPlan plan, Sent sent) {}

    private final SessionContext session;
    private final boolean settingsAsOpened;
    private final IdentityHashMap<LogicalPlan, Sent> open = new IdentityHashMap<>();
    private final IdentityHashMap<LogicalPlan, Sent> hidden = new IdentityHashMap<>();
    private final Map<Long, Definition> definitions = new HashMap<>();

    /** @param settingsAsOpened whether the settings that travel are still those that the session was opened with */
    public PlanTranslator(SessionContext session, boolean settingsAsOpened) {
        this.settingsAsOpened = settingsAsOpened;
        this.session = session;
    }

    /** The job that computes a node, or does a write. It throws {@link Untranslatable} if any part must stay in Graft. */
    public Job job(LogicalPlan node, boolean beneathBarrier) {
        if (node instanceof Write write) {
            Sent sent = translate(write.child(), false);
            return new Job(Writes.translate(write, sent.frame(), sent.tables, session), sent.tables, sent.hasBarrier);
        }
        Sent sent = translate(node, beneathBarrier);
        List<DataType> types = node.schema().types();
        SparkFrame result = sent.frame().select(types.isEmpty() ? List.of(Literals.TRUE) : byPosition(node.output()));
        return new Job((spark, _) -> spark.query(result.plan(), types), sent.tables, sent.hasBarrier || beneathBarrier);
    }

    private Sent translate(LogicalPlan node, boolean beneathBarrier) {
        IdentityHashMap<LogicalPlan, Sent> known = beneathBarrier ? hidden : open;
        Sent sent = known.get(node);
        if (sent == null) {
            sent = new Sent();
            try {
                sent.frame = frame(node, beneathBarrier, sent);
            } catch (Untranslatable refusal) {
                sent.refusal = node instanceof Barrier
                        ? new Untranslatable("a part of a relation that a policy restricts cannot be sent")
                        : refusal;
            }
            known.put(node, sent);
        }
        return sent;
    }

    private SparkFrame frame(LogicalPlan node, boolean beneathBarrier, Sent sent) {
        Function<LogicalPlan, SparkFrame> input =
                plan -> sent.include(translate(plan, beneathBarrier || node instanceof Barrier));
        Expressions expressions = new Expressions(session, input);
        SparkFrame frame = switch (node) {
            case Relation relation -> Scans.relation(relation, sent.tables::add);
            case LocalRelation local -> Scans.values(local.output(), local.rows());
            case Range range ->
                SparkFrame.range(range.start(), range.end(), range.step())
                        .select(List.of(SparkColumn.named("id").as(Expressions.nameOf(range.column()))));
            case Project project -> input.apply(project.child()).select(expressions.items(project.items()));
            case Filter filter -> filter(filter, input.apply(filter.child()), expressions);
            case Join join -> Joins.translate(join, input.apply(join.left()), input.apply(join.right()), expressions);
            case Aggregate aggregate -> aggregate(aggregate, input.apply(aggregate.child()), expressions);
            case Window window -> input.apply(window.child()).with(expressions.items(window.items()));
            // Spark would read a constant key as the position of a column.
            case Sort sort ->
                input.apply(sort.child())
                        .sort(sort.order().stream()
                                .filter(key -> !key.child().isFoldable())
                                .map(key -> expressions.of(key.child()).ordered(key.ascending(), key.nullsFirst()))
                                .toList());
            case Limit limit -> input.apply(limit.child()).limit(count(limit.count()));
            case Offset offset -> input.apply(offset.child()).offset(count(offset.count()));
            case Union union ->
                renamed(
                        SparkFrame.union(union.children().stream()
                                .map(child -> input.apply(child).select(byPosition(child.output())))
                                .toList()),
                        union.output());
            case Expand expand ->
                input.apply(expand.child())
                        .select(List.of(Scans.inline(
                                expand.projections().stream()
                                        .map(row -> SparkColumn.struct(
                                                row.isEmpty() ? List.of(Literals.TRUE) : expressions.all(row)))
                                        .toList(),
                                expand.output())));
            case Generate generate ->
                input.apply(generate.child())
                        .with(List.of(expressions
                                .calls()
                                .generator(generate.generator(), generate.outer())
                                .as(generate.generated().stream()
                                        .map(Expressions::nameOf)
                                        .toList())));
            case WithCte with -> {
                with.definitions()
                        .forEach(table -> definitions.put(
                                table.id(), new Definition(table.child(), translate(table.child(), beneathBarrier))));
                yield input.apply(with.child());
            }
            case CteReference reference -> {
                Definition definition = definitions.get(reference.id());
                if (definition == null) {
                    throw new Untranslatable("the common table " + reference.name() + " is computed in Graft");
                }
                yield renamed(
                        sent.include(definition.sent).select(byPosition(definition.plan.output())), reference.output());
            }
            case Barrier _, SubqueryAlias _, View _ ->
                input.apply(node.children().getFirst());
            default -> throw new Untranslatable("Spark is not sent a " + node.nodeName() + " node");
        };
        if (beneathBarrier && node instanceof Relation) {
            HiddenRows.checkScan(settingsAsOpened);
        }
        HiddenRows.check(node, sent.hasBarrier, beneathBarrier);
        sent.hasBarrier |= node instanceof Barrier;
        return expressions.complete(frame);
    }

    /** The optimizer's stand-ins for terms that can fail only save work, so those that Spark has no form of are left out. */
    private static SparkFrame filter(Filter filter, SparkFrame input, Expressions expressions) {
        var terms = new ArrayList<>(And.terms(filter.condition()));
        terms.removeIf(term -> term.collect(Call.class).stream().anyMatch(Calls::isStandInUnknownToSpark));
        return terms.isEmpty() ? input : input.where(expressions.of(And.of(terms)));
    }

    /** Keys are computed first, so that a constant is not read as a position, and the items last. */
    private static SparkFrame aggregate(Aggregate aggregate, SparkFrame input, Expressions expressions) {
        Map<Expression, String> names = new HashMap<>();
        List<SparkColumn> computedKeys = new ArrayList<>();
        List<SparkColumn> keys = new ArrayList<>();
        for (Expression key : new LinkedHashSet<>(aggregate.groupings())) {
            String name = "k" + NamedExpression.newId();
            names.put(key, name);
            computedKeys.add(expressions.of(key).as(name));
            keys.add(SparkColumn.named(name));
        }
        List<SparkColumn> calls = new ArrayList<>();
        for (NamedExpression item : aggregate.items()) {
            for (AggregateCall call : item.collect(AggregateCall.class)) {
                String name = "a" + NamedExpression.newId();
                if (names.putIfAbsent(call, name) == null) {
                    calls.add(expressions.calls().aggregate(call).as(name));
                }
            }
        }
        names.keySet().removeIf(Literal.class::isInstance);
        names.forEach(expressions::computedAs);
        return input.with(computedKeys)
                .group(keys, calls.isEmpty() ? List.of(SparkColumn.call("count", Literals.ONE)) : calls)
                .select(expressions.items(aggregate.items()));
    }

    private int count(Expression constant) {
        return Math.toIntExact((Long) Objects.requireNonNull(session.evaluate(constant)));
    }

    private static List<SparkColumn> byPosition(List<Attribute> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> Expressions.column(columns.get(index))
                        .typed(columns.get(index).type())
                        .as("p" + index))
                .toList();
    }

    private static SparkFrame renamed(SparkFrame byPosition, List<Attribute> columns) {
        return byPosition.select(IntStream.range(0, columns.size())
                .mapToObj(index -> SparkColumn.named("p" + index).as(Expressions.nameOf(columns.get(index))))
                .toList());
    }
}
