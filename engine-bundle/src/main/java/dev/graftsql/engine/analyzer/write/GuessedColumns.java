package dev.graftsql.engine.analyzer.write;

import dev.graftsql.engine.cast.GuessedTypes;
import dev.graftsql.engine.command.table.ColumnLayout;
import dev.graftsql.engine.table.Resolved;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Cast;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Relation;
import dev.graftsql.type.StructType;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A new table's columns. If the query reads files whose types were guessed, so are its own, but for those that
 * a cast or another table states.
 */
final class GuessedColumns {
    private GuessedColumns() {}

    static StructType of(LogicalPlan query) {
        StructType declared = ColumnLayout.ofQuery(query.schema());
        if (query.collectWithSubqueries(Relation.class).stream().noneMatch(GuessedColumns::isGuessed)) {
            return declared;
        }
        Set<Attribute> stated = new HashSet<>();
        addStated(query, stated);
        return new StructType(IntStream.range(0, declared.size())
                .mapToObj(index -> stated.contains(query.output().get(index))
                        ? declared.field(index)
                        : GuessedTypes.withRoom(declared.field(index)))
                .toList());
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
