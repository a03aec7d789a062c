package dev.graftsql.engine.analyzer.write;

import dev.graftsql.engine.analyzer.expression.ExpressionResolver;
import dev.graftsql.engine.analyzer.relation.ChangedRows;
import dev.graftsql.engine.analyzer.relation.Policies;
import dev.graftsql.engine.analyzer.scope.Environment;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.CaseWhen;
import dev.graftsql.expression.Coalesce;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.IsNull;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.Not;
import dev.graftsql.expression.Or;
import dev.graftsql.expression.SortOrder;
import dev.graftsql.expression.UnresolvedFunction;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Union;
import dev.graftsql.table.RowsChangeable;
import dev.graftsql.table.Write;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import dev.graftsql.unresolved.UnresolvedMerge;
import dev.graftsql.unresolved.UnresolvedWindowCall;
import dev.graftsql.unresolved.WriteTarget;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * DELETE, UPDATE, MERGE and REPLACE WHERE → a write of one row for each change, as {@link RowsChangeable} takes them:
 *
 * <pre>
 * Write
 * +- Project [the new values, the id, the kind of change]
 *    +- Filter [a clause applies]
 *       +- Project [the number of the first clause that applies]
 *          +- Join(table, source), or Filter(table)
 * </pre>
 *
 * What the user wrote is resolved over the visible columns alone, so it reaches neither the ids nor values beneath a mask.
 */
public record RowChanges(Environment environment, Policies policies) {
    private static final SqlFunction FIRST_MATCH = SqlFunction.scalar("merge_match")
            .help("True for the first match of a row of a MERGE's target, and an error for a later one.")
            .takes("number", AtomicType.INT)
            .returns(AtomicType.BOOLEAN, row -> {
                if (row.getLong(0) > 1) {
                    throw new GraftException(
                            "MERGE_CARDINALITY_VIOLATION",
                            "Two rows of the source match one row of the target, so its new values are unclear."
                                    + " Nothing was changed. Remove the duplicates from the source.");
                }
                return true;
            });

    private static final SqlFunction REPLACES = SqlFunction.scalar("replaces")
            .help("True for a new row that passes the condition of REPLACE WHERE, and an error for any other.")
            .takes("passes", AtomicType.BOOLEAN)
            .takes("condition", AtomicType.STRING)
            .returns(AtomicType.BOOLEAN, row -> {
                if (!row.getBoolean(0)) {
                    throw new GraftException(
                            "REPLACE_WHERE_MISMATCH",
                            "A new row does not pass " + row.getString(1)
                                    + ", so it is not among those that are replaced."
                                    + " Nothing was changed. Filter the new rows, or widen the condition.");
                }
                return true;
            });

    public LogicalPlan resolve(UnresolvedMerge merge) {
        ChangedRows table = open(merge.target(), merge.statement());
        LogicalPlan source = merge.source();
        Assignments assignments = new Assignments(environment, table, source, merge);
        Expression matched = Literal.TRUE;
        Expression condition = assignments.condition(merge.condition(), UnresolvedMerge.Match.MATCHED);
        LogicalPlan rows;
        List<Expression> conditions = new ArrayList<>();
        Map<UnresolvedMerge.Match, Expression> kinds = new EnumMap<>(UnresolvedMerge.Match.class);
        if (source == null) {
            rows = new Filter(condition, table.plan());
        } else {
            Alias inTarget = new Alias(Literal.TRUE, "in_target");
            Alias inSource = new Alias(Literal.TRUE, "in_source");
            rows = new Join(with(table.plan(), inTarget), with(source, inSource), joinType(merge), condition);
            Expression noTarget = new IsNull(inTarget.toAttribute().withNullable(true));
            Expression noSource = new IsNull(inSource.toAttribute().withNullable(true));
            matched = And.of(List.of(new Not(noTarget), new Not(noSource)));
            kinds.put(UnresolvedMerge.Match.NOT_MATCHED, noTarget);
            kinds.put(UnresolvedMerge.Match.NOT_MATCHED_BY_SOURCE, noSource);
        }
        kinds.put(UnresolvedMerge.Match.MATCHED, matched);
        for (UnresolvedMerge.Clause clause : merge.clauses()) {
            // A CASE, since an AND would let the clause's condition fail for rows that are not its own.
            conditions.add(new CaseWhen(
                    Objects.requireNonNull(kinds.get(clause.match())),
                    assignments.condition(clause.condition(), clause.match()),
                    Literal.FALSE));
        }
        Alias number = new Alias(
                new CaseWhen(
                        conditions,
                        IntStream.range(0, conditions.size())
                                .<Expression>mapToObj(Literal::of)
                                .toList(),
                        null),
                "clause");
        Attribute clause = number.toAttribute();
        Expression applies = new Not(new IsNull(clause));
        rows = with(rows, number);
        rows = source != null && has(merge, UnresolvedMerge.Match.MATCHED)
                ? onceEach(new Filter(Or.of(List.of(applies, matched)), rows), table, matched, applies, merge)
                : new Filter(applies, rows);
        return write(table, assignments.addedColumns(), new Project(changes(merge, table, assignments, clause), rows));
    }

    /** INSERT ... REPLACE WHERE: the rows that pass the condition go, and the query's come, in one commit. */
    LogicalPlan replaceWhere(WriteTarget.IntoTable insert, Expression condition, LogicalPlan query) {
        UnresolvedMerge.ChangedName name = new UnresolvedMerge.ChangedName(insert.name(), null, insert.options());
        UnresolvedMerge.Clause clause = new UnresolvedMerge.Clause(
                UnresolvedMerge.Match.MATCHED, Literal.TRUE, RowsChangeable.Change.DELETE, List.of(), List.of());
        Write delete = (Write) resolve(new UnresolvedMerge(name, null, condition, List.of(clause), false));
        RowsChangeable table = (RowsChangeable) delete.target();
        InsertTarget target = new InsertTarget(
                InsertTarget.permanent(insert.name(), "INSERT", environment.tables())
                        .name(),
                table,
                List::of);
        LogicalPlan rows = new Project(new InsertColumns(insert, target, environment.session()).of(query), query);
        List<NamedExpression> items = new ArrayList<>(rows.output());
        table.rowId().forEach(id -> items.add(new Alias(Literal.nullOf(id.type()), id.name())));
        items.add(new Alias(Literal.of(RowsChangeable.Change.INSERT.ordinal()), "change"));
        return delete.withChild(
                Union.of(List.of(delete.child(), new Project(items, passing(condition, rows, target)))));
    }

    /** A new row outside the condition would be stored once more by each run of the same statement. */
    private LogicalPlan passing(Expression condition, LogicalPlan rows, InsertTarget target) {
        List<StructField> fields = target.table().schema().fields();
        List<Attribute> columns = IntStream.range(0, fields.size())
                .mapToObj(i -> rows.output()
                        .get(i)
                        .withQualifier(target.name().parts())
                        .withMetadata(fields.get(i).metadata()))
                .toList();
        Expression passes = new ExpressionResolver(environment, environment.columns(columns)).resolve(condition);
        return new Filter(
                ExpressionResolver.ofGenerated(environment)
                        .call(
                                REPLACES,
                                List.of(
                                        new Coalesce(
                                                List.of(environment.cast(passes, AtomicType.BOOLEAN), Literal.FALSE)),
                                        Literal.of(passes.sql()))),
                rows);
    }

    private ChangedRows open(UnresolvedMerge.ChangedName name, String statement) {
        Target target = InsertTarget.permanent(name.name(), statement, environment.tables());
        return ChangedRows.open(target, name, statement, policies, environment);
    }

    private LogicalPlan write(ChangedRows table, List<StructField> addedColumns, LogicalPlan changes) {
        return new Write(
                table.table(),
                new WriteRequest(WriteRequest.Mode.CHANGE_ROWS, false, addedColumns),
                InsertTarget.of(table.target(), table.table(), "MERGE", environment.tables())
                        .accesses(),
                changes);
    }

    private List<NamedExpression> changes(
            UnresolvedMerge merge, ChangedRows table, Assignments assignments, Attribute clause) {
        List<List<Expression>> values =
                merge.clauses().stream().map(assignments::values).toList();
        List<NamedExpression> items = new ArrayList<>();
        for (StructField column : assignments.columns()) {
            int index = items.size();
            items.add(new Alias(
                    byClause(clause, values.stream().map(row -> row.get(index)).toList()), column.name()));
        }
        table.rowId().forEach(id -> items.add(id.withNullable(true)));
        items.add(new Alias(
                byClause(
                        clause,
                        merge.clauses().stream()
                                .<Expression>map(one -> Literal.of(one.change().ordinal()))
                                .toList()),
                "change"));
        return items;
    }

    private static Expression byClause(Attribute clause, List<Expression> values) {
        return values.stream().distinct().count() == 1
                ? values.getFirst()
                : new CaseWhen(
                        IntStream.range(0, values.size() - 1)
                                .<Expression>mapToObj(index -> Comparison.equal(clause, Literal.of(index)))
                                .toList(),
                        values.subList(0, values.size() - 1),
                        values.getLast());
    }

    /** Numbers each target row's matches. As in Spark, a second is no error if all that a match does is delete. */
    private LogicalPlan onceEach(
            LogicalPlan rows, ChangedRows table, Expression matched, Expression applies, UnresolvedMerge merge) {
        List<Attribute> id =
                table.rowId().stream().map(part -> part.withNullable(true)).toList();
        Alias numbered = new Alias(
                ExpressionResolver.ofGenerated(environment)
                        .resolve(new UnresolvedWindowCall(
                                UnresolvedFunction.of("row_number"),
                                id,
                                List.of(new SortOrder(id.getLast(), true)),
                                null)),
                "match");
        Attribute number = numbered.toAttribute();
        UnresolvedMerge.Clause first = merge.clauses().stream()
                .filter(clause -> clause.match() == UnresolvedMerge.Match.MATCHED)
                .findFirst()
                .orElseThrow();
        Expression isFirst = first.change() == RowsChangeable.Change.DELETE
                        && first.condition().equals(Literal.TRUE)
                ? Comparison.equal(number, Literal.of(1))
                : ExpressionResolver.ofGenerated(environment).call(FIRST_MATCH, List.of(number));
        return new Filter(
                new CaseWhen(matched, new CaseWhen(isFirst, applies, Literal.FALSE), applies), with(rows, numbered));
    }

    private static JoinType joinType(UnresolvedMerge merge) {
        boolean allOfSource = has(merge, UnresolvedMerge.Match.NOT_MATCHED);
        return has(merge, UnresolvedMerge.Match.NOT_MATCHED_BY_SOURCE)
                ? allOfSource ? JoinType.FULL_OUTER : JoinType.LEFT_OUTER
                : allOfSource ? JoinType.RIGHT_OUTER : JoinType.INNER;
    }

    private static boolean has(UnresolvedMerge merge, UnresolvedMerge.Match match) {
        return merge.clauses().stream().anyMatch(clause -> clause.match() == match);
    }

    private static LogicalPlan with(LogicalPlan plan, Alias column) {
        List<NamedExpression> items = new ArrayList<>(plan.output());
        items.add(column);
        return new Project(items, plan);
    }
}
