package dev.graftsql.engine.syntax.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement about the partitions of a table. */
public sealed interface PartitionStatement extends CatalogStatement {
    /** {@code ALTER TABLE ... ADD PARTITION}. */
    record AddPartitions(List<String> name, List<Added> partitions, boolean ifNotExists)
            implements PartitionStatement, Named {}

    /** One partition. A relative location starts at the table's folder. */
    record Added(PartitionSpec spec, @Nullable String location) {}

    /** {@code ALTER TABLE ... DROP PARTITION}. */
    record DropPartitions(List<String> name, List<PartitionSpec> specs, boolean ifExists)
            implements PartitionStatement, Named {}

    /** {@code ALTER TABLE ... PARTITION ... RENAME TO}. */
    record RenamePartition(List<String> name, PartitionSpec from, PartitionSpec to)
            implements PartitionStatement, Named {}

    /** {@code MSCK REPAIR TABLE}. */
    record RepairTable(List<String> name, boolean add, boolean drop) implements PartitionStatement, Named {}

    /** {@code SHOW PARTITIONS}. */
    record ShowPartitions(List<String> name, PartitionSpec partition) implements PartitionStatement, Named {}
}
