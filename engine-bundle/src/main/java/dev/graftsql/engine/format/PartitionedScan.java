package dev.graftsql.engine.format;

import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Expression;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Selector;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ColumnStatistics;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.ConstantVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Divides a scan between partitions and files. Filters on partition columns choose partitions, those on the files' columns
 * go to the format, and the rest are applied once the partition's values are added. One thread uses it.
 */
final class PartitionedScan {
    private enum Outcome {
        PASSES,
        FAILS,
        THROWS
    }

    private final ScanRequest request;
    /** For each requested column, its place among the partition columns, or -1. */
    private final int[] partitionPlaces;

    private final IdentityHashMap<ScanFilter, Selector> partitionFilters = new IdentityHashMap<>();

    PartitionedScan(ScanRequest request, StructType partitionSchema) {
        this.request = request;
        this.partitionPlaces = request.columns().names().stream()
                .mapToInt(partitionSchema.names()::indexOf)
                .toArray();
        for (ScanFilter filter : request.filters()) {
            if (filter.columns().length > 0 && IntStream.of(filter.columns()).allMatch(this::isPartitionColumn)) {
                partitionFilters.put(filter, filter.newSelector());
            }
        }
    }

    private boolean isPartitionColumn(int column) {
        return partitionPlaces[column] >= 0;
    }

    boolean mayMatch(List<@Nullable Object> values) {
        return partitionFilters.keySet().stream().noneMatch(filter -> test(filter, values) == Outcome.FAILS);
    }

    /** An error counts only if a row gets as far as the filter, so such a filter is left for the rows. */
    private Outcome test(ScanFilter filter, List<@Nullable Object> values) {
        Batch row = new Batch(
                1,
                IntStream.of(filter.columns())
                        .mapToObj(column -> constant(column, values).value())
                        .toList());
        try {
            return Objects.requireNonNull(partitionFilters.get(filter)).select(row, new int[1]) == 1
                    ? Outcome.PASSES
                    : Outcome.FAILS;
        } catch (GraftException e) {
            return Outcome.THROWS;
        }
    }

    private ConstantVector constant(int column, List<@Nullable Object> values) {
        return ConstantVector.of(request.columns().field(column).type(), values.get(partitionPlaces[column]), 1);
    }

    /** The splits of one file of a partition that {@link #mayMatch}. */
    List<Source.Split> splits(List<@Nullable Object> values, Function<ScanRequest, Source> file) {
        if (IntStream.range(0, partitionPlaces.length).noneMatch(this::isPartitionColumn)) {
            return file.apply(request).splits();
        }
        List<ScanFilter> pushed = new ArrayList<>();
        List<ScanFilter> remaining = new ArrayList<>();
        for (ScanFilter filter : request.filters()) {
            if (IntStream.of(filter.columns()).noneMatch(this::isPartitionColumn)
                    && (remaining.isEmpty() || !filter.canFail())) {
                pushed.add(filter);
            } else if (!partitionFilters.containsKey(filter) || test(filter, values) != Outcome.PASSES) {
                remaining.add(filter);
            }
        }
        int width = remaining.isEmpty() ? request.outputWidth() : partitionPlaces.length;
        List<Integer> stored = IntStream.range(0, partitionPlaces.length)
                .filter(column -> !isPartitionColumn(column))
                .boxed()
                .toList();
        ScanRequest inner = new ScanRequest(
                new StructType(stored.stream().map(request.columns()::field).toList()),
                (int) stored.stream().filter(column -> column < width).count(),
                pushed.stream()
                        .<ScanFilter>map(filter -> new MovedFilter(
                                filter,
                                IntStream.of(filter.columns())
                                        .map(stored::indexOf)
                                        .toArray()))
                        .toList(),
                request.settings());
        @Nullable FlatVector[] constants = new FlatVector[width];
        Arrays.setAll(
                constants,
                column -> isPartitionColumn(column) ? constant(column, values).value() : null);
        ScanRequest outer = new ScanRequest(request.columns(), request.outputWidth(), remaining, request.settings());
        return file.apply(inner).splits().stream()
                .<Source.Split>map(split -> () -> outer.filter(new WithConstants(split.open(), constants)))
                .toList();
    }

    /** Puts the partition's values between a file's columns; a null stands for the file's next column. */
    private record WithConstants(BatchReader file, @Nullable FlatVector[] constants) implements BatchReader {
        @Override
        public @Nullable Batch next() {
            Batch batch = file.next();
            if (batch == null) {
                return null;
            }
            Vector[] columns = new Vector[constants.length];
            int stored = 0;
            for (int column = 0; column < columns.length; column++) {
                FlatVector constant = constants[column];
                columns[column] =
                        constant == null ? batch.column(stored++) : new ConstantVector(constant, batch.size());
            }
            return new Batch(batch.size(), columns);
        }

        @Override
        public void close() {
            file.close();
        }
    }

    /** A filter whose columns are at other places. */
    private record MovedFilter(ScanFilter filter, int[] columns) implements ScanFilter {
        @Override
        public Optional<Expression> condition() {
            return filter.condition();
        }

        @Override
        public boolean canFail() {
            return filter.canFail();
        }

        @Override
        public boolean isOptional() {
            return filter.isOptional();
        }

        @Override
        public Selector newSelector() {
            return filter.newSelector();
        }

        @Override
        public boolean mightMatch(List<ColumnStatistics> statistics) {
            return filter.mightMatch(statistics);
        }
    }
}
