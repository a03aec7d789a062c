package dev.graftsql.engine.format;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FileSet;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.SkippedRows;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The scan of one file, with all that depends on its rows' positions: their column, {@code _metadata} and the rows to skip. */
record PositionedScan(FileFormat format, DataFile file, StructType schema, SkippedRows skipped, FormatOptions options) {
    Source scan(ScanRequest request) {
        int struct = placeOf(FileMetadata.STRUCT_COLUMN, request);
        return struct < 0 ? withoutSkippedRows(request) : withStruct(request, struct);
    }

    private int placeOf(String metadataColumn, ScanRequest request) {
        int place = request.columns().names().indexOf(metadataColumn);
        return place < 0 || schema.indexOf(metadataColumn) >= 0 ? -1 : place;
    }

    /** Reads the positions in the struct's place, and makes it from them. */
    private Source withStruct(ScanRequest request, int struct) {
        List<StructField> columns = new ArrayList<>(request.columns().fields());
        columns.set(struct, position());
        Predicate<ScanFilter> late =
                filter -> filter.canFail() || IntStream.of(filter.columns()).anyMatch(column -> column == struct);
        Source positions = withoutSkippedRows(new ScanRequest(
                new StructType(columns),
                columns.size(),
                request.filters().stream().filter(late.negate()).toList(),
                request.settings()));
        ScanRequest rest = new ScanRequest(
                request.columns(),
                request.outputWidth(),
                request.filters().stream().filter(late).toList(),
                request.settings());
        UnaryOperator<Vector> structs = FileMetadata.structsOf(file);
        return () -> positions.splits().stream()
                .<Source.Split>map(split -> () -> rest.filter(new WithColumn(split.open(), struct, structs)))
                .toList();
    }

    private Source withoutSkippedRows(ScanRequest request) {
        if (skipped == SkippedRows.NONE) {
            return read(request);
        }
        List<StructField> columns = new ArrayList<>(request.columns().fields());
        if (placeOf(FileSet.POSITION_COLUMN, request) < 0) {
            columns.add(position());
        }
        StructType read = new StructType(columns);
        List<ScanFilter> filters = new ArrayList<>(request.filters());
        filters.addFirst(new SkipFilter(skipped, read.names().indexOf(FileSet.POSITION_COLUMN)));
        return read(new ScanRequest(read, request.outputWidth(), filters, request.settings()));
    }

    private StructField position() {
        if (schema.indexOf(FileSet.POSITION_COLUMN) >= 0) {
            throw GraftException.unsupported("rows' positions in files with a column named " + FileSet.POSITION_COLUMN);
        }
        return FileMetadata.POSITION;
    }

    private Source read(ScanRequest request) {
        if (format.givesPositions() || placeOf(FileSet.POSITION_COLUMN, request) < 0) {
            return format.scan(file, schema, request, options);
        }
        // All columns are read, since which rows a text format drops as malformed depends on those that it parses.
        Source whole = format.scan(
                file, schema, new ScanRequest(schema, schema.size(), List.of(), request.settings()), options);
        int[] columns = request.columns().names().stream()
                .mapToInt(name -> name.equals(FileSet.POSITION_COLUMN) ? schema.size() : schema.indexOf(name))
                .toArray();
        return () -> {
            List<Source.Split> splits = whole.splits();
            return List.of(() -> request.filter(new NumberedRows(splits, columns)));
        };
    }

    private record WithColumn(BatchReader reader, int column, UnaryOperator<Vector> change) implements BatchReader {
        @Override
        public @Nullable Batch next() {
            Batch batch = reader.next();
            if (batch == null) {
                return null;
            }
            List<Vector> columns = new ArrayList<>(batch.columns());
            columns.set(column, change.apply(columns.get(column)));
            return new Batch(batch.size(), columns);
        }

        @Override
        public void close() {
            reader.close();
        }
    }
}
