package dev.graftsql.engine.syntax.statement;

import dev.graftsql.type.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement that creates or alters a view. */
public sealed interface ViewStatement extends CatalogStatement {
    /** {@code ALTER VIEW ... AS}. */
    record AlterViewQuery(List<String> name, ViewQuery query) implements ViewStatement, Named {}

    /** {@code ALTER VIEW ... WITH SCHEMA}. */
    record AlterViewSchemaMode(List<String> name, String schemaMode) implements ViewStatement, Named {}

    /** {@code CREATE [GLOBAL] TEMPORARY VIEW ... AS}, and a DataFrame's temporary view. */
    record CreateTemporaryView(List<String> name, boolean global, boolean replace, ViewQuery query)
            implements ViewStatement, Named {}

    /** {@code CREATE VIEW}. */
    record CreateView(
            List<String> name,
            ViewQuery query,
            boolean replace,
            boolean ifNotExists,
            @Nullable String comment,
            Map<String, String> properties,
            String schemaMode)
            implements ViewStatement, Named {}

    /** {@code CREATE TEMPORARY VIEW ... USING}. */
    record CreateViewOfFiles(
            List<String> name,
            boolean global,
            boolean replace,
            @Nullable StructType columns,
            String format,
            Map<String, String> options)
            implements ViewStatement, Named {}
}
