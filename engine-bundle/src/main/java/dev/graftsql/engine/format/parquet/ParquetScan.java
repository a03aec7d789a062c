package dev.graftsql.engine.format.parquet;

import dev.graftsql.engine.format.cache.FileStamp;
import dev.graftsql.engine.format.cache.PageCache;
import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.engine.format.file.ScanThreads;
import dev.graftsql.engine.format.parquet.column.ColumnChunks;
import dev.graftsql.engine.format.parquet.column.ColumnReader;
import dev.graftsql.engine.format.parquet.column.PositionColumn;
import dev.graftsql.engine.format.parquet.column.ScannedFile;
import dev.graftsql.engine.format.parquet.encoding.CorruptDataException;
import dev.graftsql.engine.format.parquet.schema.HybridCalendar;
import dev.graftsql.engine.format.parquet.schema.ParquetField;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileSet;
import dev.graftsql.format.SelectiveScan;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ColumnStatistics;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * The scan of one file: a split for each row group that its statistics do not rule out. Where those are large and few, each is cut
 * into ranges of rows, so that all cores have work.
 */
final class ParquetScan implements Source {
    private static final int SPLITS_A_THREAD = 4;
    /** Each range decodes the dictionaries again, and the pages at its ends. */
    private static final int ROWS_WORTH_A_RANGE = 250_000;

    private static final int FEWEST_ROWS_OF_A_RANGE = 30_000;

    private final DataFile file;
    private final ParquetFooter footer;
    private final ParquetField.Group root;
    private final StructType schema;
    private final ScanRequest request;
    private final boolean merged;
    private final HybridCalendar calendar;
    private final List<@Nullable ParquetField> fields = new ArrayList<>();
    private final SelectiveScan selective;
    private final IdentityHashMap<RowGroup, Long> firstPositions = new IdentityHashMap<>();
    private @Nullable ChunksAhead ahead;
    private boolean usesCache;
    private volatile @Nullable FileStamp stamp;

    /** With {@code merged}, a column of only NULLs may have got another type from other files. */
    ParquetScan(
            DataFile file,
            ParquetFooter footer,
            ParquetField.Group root,
            StructType schema,
            ScanRequest request,
            HybridCalendar assumed,
            boolean merged) {
        this.merged = merged;
        this.file = file;
        this.root = root;
        this.schema = schema;
        this.footer = footer;
        this.request = request;
        this.calendar = footer.calendar(assumed);
        this.selective = new SelectiveScan(request);
        long position = 0;
        for (RowGroup group : footer.rowGroups()) {
            firstPositions.put(group, position);
            position += group.num_rows;
        }
    }

    @Override
    public List<Split> splits() {
        List<RowGroup> groups = new ArrayList<>(footer.rowGroups());
        groups.removeIf(group -> group.num_rows == 0);
        try {
            fields.clear();
            for (StructField column : request.columns().fields()) {
                ParquetField field = isPosition(column)
                        ? null
                        : root.find(column.name(), request.settings().caseSensitive());
                fields.add(merged && footer.isAllNull(field) ? null : field);
            }
            for (ScanFilter filter : request.filters()) {
                var columns = IntStream.of(filter.columns())
                        .mapToObj(this::statisticsOf)
                        .toList();
                groups.removeIf(group -> !filter.mightMatch(
                        columns.stream().map(column -> column.apply(group)).toList()));
            }
        } catch (CorruptDataException | GraftException e) {
            throw ParquetErrors.naming(file.location(), e);
        }
        // A nested column cannot pass over a page unread.
        boolean flat = fields.stream().allMatch(field -> field == null || field instanceof ParquetField.Leaf);
        int threads = ScanThreads.of(request.settings()::get);
        long allRows = groups.stream().mapToLong(group -> group.num_rows).sum();
        usesCache = request.settings().get(PageCache.ENABLED)
                && PageCache.SHARED.isWorthAsking((double) allRows * fields.size());
        List<Split> splits = new ArrayList<>();
        ahead = file.location().isLocal() ? null : new ChunksAhead(file, groups, fields);
        for (RowGroup group : groups) {
            long ranges = flat && threads > 1 ? rangesOf(group.num_rows, allRows, threads) : 1;
            long length = Math.ceilDiv(group.num_rows, ranges);
            for (long range = 0; range < ranges; range++) {
                long first = range * length;
                splits.add(() -> open(group, first, Math.min(length, group.num_rows - first)));
            }
        }
        return splits;
    }

    private boolean isPosition(StructField column) {
        return column.name().equals(FileSet.POSITION_COLUMN) && schema.indexOf(column.name()) < 0;
    }

    private long firstPosition(RowGroup group) {
        return Objects.requireNonNull(firstPositions.get(group));
    }

    private Function<RowGroup, ColumnStatistics> statisticsOf(int column) {
        StructField wanted = request.columns().field(column);
        if (!isPosition(wanted)) {
            return footer.statisticsOf(fields.get(column), wanted.type(), calendar);
        }
        return group -> new ColumnStatistics(
                firstPosition(group),
                firstPosition(group) + group.num_rows - 1,
                OptionalLong.of(0),
                OptionalLong.empty());
    }

    /** A smaller group is still cut if it would leave the other threads idle for long. */
    private static long rangesOf(long rows, long allRows, int threads) {
        double threadsWorth = (double) rows * threads / allRows;
        return Math.max(
                Math.clamp(rows / ROWS_WORTH_A_RANGE, 1, (long) Math.ceil(SPLITS_A_THREAD * threadsWorth)),
                Math.min(rows / FEWEST_ROWS_OF_A_RANGE, Math.round(threadsWorth)));
    }

    private BatchReader open(RowGroup group, long first, long rows) {
        return selective.reader(openColumns(group, first), rows);
    }

    private OpenColumns openColumns(RowGroup group, long first) {
        boolean cached = usesCache && group.num_rows >= PageCache.FEWEST_ROWS;
        ScannedFile input = openFile(cached);
        OpenColumns columns = new OpenColumns(file.location(), input);
        try {
            if (ahead != null) {
                ahead.opening(group, input);
            }
            ColumnChunks chunks = new ColumnChunks(input, footer.dataEnd(), group, cached ? input : null);
            for (int i = 0; i < fields.size(); i++) {
                columns.add(
                        isPosition(request.columns().field(i))
                                ? new PositionColumn(firstPosition(group))
                                : ColumnReader.of(
                                        chunks,
                                        fields.get(i),
                                        request.columns().field(i),
                                        calendar,
                                        request.settings().caseSensitive()));
            }
            columns.skipRows(first);
            return columns;
        } catch (IOException | RuntimeException e) {
            columns.close();
            throw ParquetErrors.naming(file.location(), e);
        }
    }

    private ScannedFile openFile(boolean cached) {
        if (cached && stamp == null) {
            stamp = FileStamp.of(file).orElse(null);
        }
        try {
            return new ScannedFile(file, cached ? stamp : null);
        } catch (IOException e) {
            throw FileErrors.unreadable(file.location(), e);
        }
    }
}
