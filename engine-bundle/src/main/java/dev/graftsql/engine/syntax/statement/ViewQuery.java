package dev.graftsql.engine.syntax.statement;

import dev.graftsql.plan.LogicalPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The query of a new view.
 *
 * @param text as it was written; null for a DataFrame's
 * @param plan unresolved
 * @param columns the view's own names and comments for the columns; empty to take the query's
 */
public record ViewQuery(@Nullable String text, LogicalPlan plan, List<Column> columns) {
    /** An item of the column list. */
    public record Column(String name, @Nullable String comment) {}
}
