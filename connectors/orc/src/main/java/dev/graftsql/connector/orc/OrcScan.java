package dev.graftsql.connector.orc;

import dev.graftsql.format.ColumnCursor;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileSet;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.format.SelectiveScan;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ColumnStatistics;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.Storage;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.LongVector;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/** The scan of one file: a split for each stripe that its statistics do not rule out. */
record OrcScan(DataFile file, StructType schema, ScanRequest request, FormatOptions options) implements Source {
    private static final long BATCH_BYTES = 32 << 20;

    @Override
    public List<Split> splits() {
        if (file.size() == 0) {
            return List.of();
        }
        Tail tail = Tail.read(file, true);
        var selective = new SelectiveScan(request);
        List<Split> splits = new ArrayList<>();
        try {
            List<@Nullable OrcType> columns = new ArrayList<>();
            request.columns().names().forEach(name -> columns.add(tail.column(schema, name, options)));
            long position = 0;
            for (int i = 0; i < tail.footer().getStripesCount(); i++) {
                OrcProto.StripeInformation stripe = tail.footer().getStripes(i);
                List<OrcProto.ColumnStatistics> statistics =
                        tail.stripeStatistics().isEmpty()
                                ? List.of()
                                : tail.stripeStatistics().get(i).getColStatsList();
                long rows = stripe.getNumberOfRows();
                long first = position;
                if (rows > 0 && mightMatch(tail, columns, statistics, rows)) {
                    Supplier<ColumnCursor> opener =
                            () -> open(tail, stripe, columns, first, batchRows(columns, statistics, rows));
                    splits.add(() -> selective.reader(
                            options.cache().open(file, rows, cachedAs(stripe, columns), opener), rows));
                }
                position += rows;
            }
        } catch (RuntimeException e) {
            throw Malformed.naming(file, e);
        }
        return splits;
    }

    /** A column that is converted is not kept, since a row that the query does not want could fail. */
    private List<@Nullable String> cachedAs(OrcProto.StripeInformation stripe, List<@Nullable OrcType> columns) {
        List<@Nullable String> names = new ArrayList<>();
        for (OrcType column : columns) {
            DataType type = request.columns().field(names.size()).type();
            names.add(
                    column != null
                                    && !isPosition(names.size())
                                    && column.sqlType().equals(type)
                                    && canBeKept(type)
                            ? "orc " + stripe.getOffset() + " " + column.id() + " " + type.sql() + " "
                                    + ZoneId.systemDefault()
                            : null);
        }
        return names;
    }

    private static boolean canBeKept(DataType type) {
        return type instanceof DecimalType decimal
                ? decimal.precision() <= DecimalType.MAX_LONG_PRECISION
                : type.storage() == Storage.LONG || type.storage() == Storage.BYTES;
    }

    private boolean mightMatch(
            Tail tail, List<@Nullable OrcType> columns, List<OrcProto.ColumnStatistics> statistics, long rows) {
        return request.filters().stream()
                .allMatch(filter -> filter.mightMatch(IntStream.of(filter.columns())
                        .mapToObj(column -> isPosition(column)
                                ? ColumnStatistics.UNKNOWN
                                : StoredStatistics.of(
                                        tail,
                                        statistics,
                                        rows,
                                        columns.get(column),
                                        request.columns().field(column).type()))
                        .toList()));
    }

    /** Fewer rows make a batch where they are large. */
    private static int batchRows(
            List<@Nullable OrcType> columns, List<OrcProto.ColumnStatistics> statistics, long rows) {
        double bytes = 1;
        for (OrcType column : columns) {
            for (int id = column == null ? 0 : column.id();
                    column != null && id <= column.lastId() && id < statistics.size();
                    id++) {
                OrcProto.ColumnStatistics part = statistics.get(id);
                bytes += 8.0 * part.getNumberOfValues()
                        + part.getStringStatistics().getSum()
                        + part.getBinaryStatistics().getSum();
            }
        }
        return Math.max(1, (int) (BATCH_BYTES * (rows / bytes)));
    }

    private boolean isPosition(int column) {
        return request.columns().field(column).name().equals(FileSet.POSITION_COLUMN)
                && schema.indexOf(FileSet.POSITION_COLUMN) < 0;
    }

    private StripeCursor open(
            Tail tail,
            OrcProto.StripeInformation information,
            List<@Nullable OrcType> columns,
            long first,
            int batchRows) {
        var cursor = new StripeCursor(file, columns.size(), batchRows);
        try {
            var stripe = new Stripe(cursor.input(), tail, information);
            for (int i = 0; i < columns.size(); i++) {
                StructField field = request.columns().field(i);
                if (isPosition(i)) {
                    var next = new AtomicLong(first);
                    cursor.add((rows, selection, count) -> {
                        long start = next.getAndAdd(rows);
                        long[] positions = new long[count];
                        Arrays.setAll(positions, row -> start + (selection == null ? row : selection[row]));
                        return new LongVector(AtomicType.LONG, positions, count, null);
                    });
                } else {
                    var reader = new ColumnReader(
                            stripe,
                            columns.get(i),
                            field.type(),
                            field.name(),
                            request.settings().caseSensitive());
                    cursor.add(reader::select);
                }
            }
            return cursor;
        } catch (IOException | RuntimeException e) {
            cursor.close();
            throw Malformed.naming(file, e);
        }
    }
}
