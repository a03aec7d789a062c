package dev.graftsql.source;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.physical.Source;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.Optional;

/** A source that is read as another is. It suits a table whose present rows are of the same class as its earlier versions'. */
@Experimental
public interface ForwardingSource extends TableSource {
    /** The source that answers for this one. */
    TableSource rows();

    @Override
    default StructType schema() {
        return rows().schema();
    }

    @Override
    default List<StructField> metadataColumns() {
        return rows().metadataColumns();
    }

    @Override
    default String description() {
        return rows().description();
    }

    @Override
    default Statistics statistics() {
        return rows().statistics();
    }

    @Override
    default List<String> partitionColumns() {
        return rows().partitionColumns();
    }

    @Override
    default long countPartitions(ScanRequest request) {
        return rows().countPartitions(request);
    }

    @Override
    default Source scan(ScanRequest request) {
        return rows().scan(request);
    }

    @Override
    default Optional<String> describeScan(ScanRequest request) {
        return rows().describeScan(request);
    }

    @Override
    default Optional<? extends FileListing> files() {
        return rows().files();
    }
}
