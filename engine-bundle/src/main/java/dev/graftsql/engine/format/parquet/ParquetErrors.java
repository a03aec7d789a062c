package dev.graftsql.engine.format.parquet;

import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.engine.format.parquet.encoding.CorruptDataException;
import dev.graftsql.error.GraftException;
import dev.graftsql.storage.Location;
import java.io.IOException;

/** Names the file in whatever reading it throws. */
final class ParquetErrors {
    private ParquetErrors() {}

    static RuntimeException naming(Location file, Exception error) {
        return switch (error) {
            case IOException failure -> FileErrors.unreadable(file, failure);
            case CorruptDataException corrupt ->
                FileErrors.unreadable(file, "it is damaged or not valid Parquet: " + corrupt.getMessage(), corrupt);
            case ArithmeticException overflow ->
                FileErrors.unreadable(file, "a value is out of its type's range", overflow);
            case GraftException refusal -> FileErrors.naming(file, refusal);
            case RuntimeException bug -> bug;
            default -> new IllegalStateException(error);
        };
    }
}
