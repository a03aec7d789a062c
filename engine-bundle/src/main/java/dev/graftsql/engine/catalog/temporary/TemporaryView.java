package dev.graftsql.engine.catalog.temporary;

import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The definition of a temporary view. It holds nothing resolved, so that it follows changes of tables and plugins. */
public sealed interface TemporaryView {
    StructType schema();

    /** A view of a query: its text, or else a DataFrame's unresolved plan. */
    record OfQuery(
            @Nullable String text,
            @Nullable LogicalPlan plan,
            NameScope scope,
            Map<String, String> settings,
            StructType schema,
            List<String> queryColumns)
            implements TemporaryView {}

    /** {@code CREATE TEMPORARY VIEW ... USING}. */
    record OfFiles(
            String format,
            String path,
            Map<String, String> options,
            StructType schema,
            List<String> partitionColumns,
            boolean declared)
            implements TemporaryView {}
}
