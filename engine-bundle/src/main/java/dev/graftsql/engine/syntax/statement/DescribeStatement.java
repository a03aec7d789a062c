package dev.graftsql.engine.syntax.statement;

import dev.graftsql.plan.LogicalPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DESCRIBE or SHOW of tables and views. */
public sealed interface DescribeStatement extends CatalogStatement {
    /** {@code DESCRIBE EXTENDED ... AS JSON}. */
    record DescribeAsJson(List<String> name, PartitionSpec partition) implements DescribeStatement, Named {}

    /** {@code DESCRIBE table column}. */
    record DescribeColumn(List<String> name, List<String> column, boolean extended)
            implements DescribeStatement, Named {}

    /** {@code DESCRIBE} of a query or a file. */
    record DescribeQuery(LogicalPlan query) implements DescribeStatement {}

    /** {@code DESCRIBE} of a table, a view or one partition. */
    record DescribeRelation(List<String> name, PartitionSpec partition, boolean extended)
            implements DescribeStatement, Named {}

    /** {@code SHOW COLUMNS}. */
    record ShowColumns(List<String> name) implements DescribeStatement, Named {}

    /** {@code SHOW CREATE TABLE}. */
    record ShowCreateTable(List<String> name, boolean asSerde) implements DescribeStatement, Named {}

    /** {@code SHOW TABLES} and {@code SHOW VIEWS}. */
    record ShowRelations(
            List<String> in, boolean viewsOnly, @Nullable String pattern) implements DescribeStatement {}

    /** {@code SHOW TABLE EXTENDED}. */
    record ShowTableExtended(List<String> in, String pattern, PartitionSpec partition) implements DescribeStatement {}

    /** {@code SHOW TBLPROPERTIES}. */
    record ShowTableProperties(List<String> name, @Nullable String key) implements DescribeStatement, Named {}
}
