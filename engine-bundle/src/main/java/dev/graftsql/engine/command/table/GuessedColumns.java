package dev.graftsql.engine.command.table;

import dev.graftsql.engine.catalog.CharTypes;
import dev.graftsql.engine.catalog.Resolved;
import dev.graftsql.engine.format.detect.GuessedTypes;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Relation;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A new table's query and columns. If the query reads files whose types were guessed, so are its own, but for those that
 * a cast or another table states.
 */
record GuessedColumns(LogicalPlan query, StructType schema) {
    static GuessedColumns of(LogicalPlan query) {
        StructType declared = CharTypes.declared(query.schema());
        if (query.collectWithSubqueries(Relation.class).stream().noneMatch(GuessedColumns::isGuessed)) {
            return new GuessedColumns(query, declared);
        }
        Set<Attribute> stated = new HashSet<>();
        addStated(query, stated);
        List<NamedExpression> items = new ArrayList<>();
        List<StructField> columns = new ArrayList<>();
        for (Attribute column : query.output()) {
            StructField own = declared.field(columns.size());
            StructField field = stated.contains(column) ? own : GuessedTypes.withRoom(own);
            columns.add(field);
            items.add(
                    field.type().equals(own.type())
                            ? column
                            : new Alias(new Cast(column, field.type()), column.name()));
        }
        return new GuessedColumns(
                items.equals(query.output()) ? query : new Project(items, query), new StructType(columns));
    }

    private static boolean isGuessed(Relation relation) {
        return relation.tag(Resolved.PATHS).isPresent()
                && relation.schema().fields().stream().anyMatch(GuessedTypes::isGuessed);
    }

    private static void addStated(LogicalPlan plan, Set<Attribute> stated) {
        plan.children().forEach(child -> addStated(child, stated));
        if (plan instanceof Relation relation && !isGuessed(relation)) {
            stated.addAll(relation.output());
        }
        for (var expression : plan.expressions()) {
            if (expression instanceof Alias alias
                    && (alias.child() instanceof Cast cast
                            ? cast.explicit()
                            : alias.child() instanceof Attribute column && stated.contains(column))) {
                stated.add(alias.toAttribute());
            }
        }
    }
}
