package dev.graftsql.engine.analyzer.operator;

import dev.graftsql.engine.analyzer.placeholder.Grouped;
import dev.graftsql.engine.analyzer.placeholder.RecursiveTable;
import dev.graftsql.engine.analyzer.scope.Environment;
import dev.graftsql.engine.analyzer.scope.HiddenColumns;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.RecursiveUnion;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Identifiers;
import java.util.List;

/** RecursiveTable → RecursiveUnion with the anchor's columns, if the step reads the round before only where that is sound. */
final class RecursiveTables {
    private RecursiveTables() {}

    static LogicalPlan resolve(RecursiveTable table, Environment environment) {
        List<Attribute> columns = newColumns(table.anchor());
        List<Attribute> stepped = table.step().output();
        SetOperations.requireSameWidth("UNION", table.children());
        for (int i = 0; i < columns.size(); i++) {
            DataType type = columns.get(i).type();
            DataType next = stepped.get(i).type();
            if (environment
                    .coercion()
                    .commonType(List.of(type, next))
                    .filter(type::sameType)
                    .isEmpty()) {
                throw new GraftException(
                        "CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE",
                        "The column " + Identifiers.quote(columns.get(i).name()) + " of "
                                + Identifiers.quote(table.name()) + " starts as " + type.sql()
                                + ", which cannot hold the " + next.sql() + " of later rounds.");
            }
        }
        checkPlace(table.step(), table);
        LogicalPlan step = SetOperations.cast(
                table.step(), columns.stream().map(Attribute::type).toList(), environment);
        return new RecursiveUnion(table.id(), table.anchor(), step, table.maxRounds(), table.limitsRows(), columns);
    }

    /** Later rounds may have NULLs where the anchor has none. */
    static List<Attribute> newColumns(LogicalPlan anchor) {
        return HiddenColumns.visible(anchor.output()).stream()
                .map(column -> new Attribute(column.name(), column.type().asNullable(), true))
                .toList();
    }

    private static void checkPlace(LogicalPlan node, RecursiveTable table) {
        List<LogicalPlan> closed = switch (node) {
            case Join join ->
                switch (join.joinType()) {
                    case INNER, CROSS -> List.of();
                    case FULL_OUTER -> join.children();
                    case RIGHT_OUTER -> List.of(join.left());
                    case LEFT_OUTER, LEFT_SEMI, LEFT_ANTI, LEFT_SINGLE, LEFT_MARK -> List.of(join.right());
                };
            case Grouped _ -> node.children();
            case Project select
            when select.items().stream().anyMatch(item -> item.contains(WindowCall.class)) -> node.children();
            default -> List.of();
        };
        if (closed.stream().anyMatch(side -> reads(side, table))) {
            throw new GraftException(
                    "INVALID_RECURSIVE_REFERENCE.PLACE",
                    Identifiers.quote(table.name())
                            + " cannot read itself beneath an aggregate or a window, or on the optional side of an outer, semi or anti join.");
        }
        node.children().forEach(child -> checkPlace(child, table));
        node.subqueries().forEach(subquery -> checkPlace(subquery.plan(), table));
    }

    private static boolean reads(LogicalPlan plan, RecursiveTable table) {
        return plan.collectWithSubqueries(CteReference.class).stream()
                .anyMatch(reference -> reference.id() == table.id());
    }
}
