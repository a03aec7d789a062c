package dev.graftsql.engine.analyzer.scope;

import dev.graftsql.expression.Attribute;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A USING join shows each key once, but either side's own key can still be named with its qualifier. Such a column travels
 * in the join's output with a mark, until a node that does not pass it on trims it. So does a relation's metadata
 * column, which needs no qualifier.
 */
public final class HiddenColumns {
    private static final String MARK = "graft.hidden";
    private static final String METADATA = "metadata";

    private HiddenColumns() {}

    public static boolean isHidden(Attribute column) {
        return column.metadata().containsKey(MARK);
    }

    public static boolean isMetadata(Attribute column) {
        return METADATA.equals(column.metadata().get(MARK));
    }

    public static Attribute hide(Attribute column) {
        return mark(column, "");
    }

    public static Attribute asMetadata(Attribute column) {
        return mark(column, METADATA);
    }

    private static Attribute mark(Attribute column, String kind) {
        Map<String, String> metadata = new HashMap<>(column.metadata());
        metadata.put(MARK, kind);
        return column.withMetadata(metadata);
    }

    public static Attribute reveal(Attribute column) {
        if (!isHidden(column)) {
            return column;
        }
        Map<String, String> metadata = new HashMap<>(column.metadata());
        metadata.remove(MARK);
        return column.withMetadata(metadata);
    }

    /** The same list if none is hidden. */
    public static List<Attribute> visible(List<Attribute> columns) {
        for (Attribute column : columns) {
            if (isHidden(column)) {
                return columns.stream().filter(other -> !isHidden(other)).toList();
            }
        }
        return columns;
    }

    /** The resolved plan without its hidden columns. */
    public static LogicalPlan trim(LogicalPlan plan) {
        List<Attribute> visible = visible(plan.output());
        return visible.size() == plan.output().size() ? plan : new Project(visible, plan);
    }
}
