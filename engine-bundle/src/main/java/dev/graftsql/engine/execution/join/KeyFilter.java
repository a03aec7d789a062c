package dev.graftsql.engine.execution.join;

import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.engine.execution.hash.Hashes;
import dev.graftsql.engine.execution.hash.RankedBitmap;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.physical.Selector;
import dev.graftsql.source.ColumnStatistics;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.type.Storage;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values of one key that a join has built, for the scans beneath its probe side: exactly, or as a Bloom filter. */
public final class KeyFilter {
    private static final int MAX_BLOOM_KEYS = 1 << 22;

    private final FlatVector keys;
    private final @Nullable RankedBitmap bitmap;
    private final long[] bloom;
    private final @Nullable LongSummaryStatistics range;

    private KeyFilter(
            FlatVector keys, @Nullable RankedBitmap bitmap, long[] bloom, @Nullable LongSummaryStatistics range) {
        this.keys = keys;
        this.bitmap = bitmap;
        this.bloom = bloom;
        this.range = range;
    }

    static Optional<KeyFilter> of(FlatVector keys, @Nullable RankedBitmap known) {
        LongSummaryStatistics range =
                known == null && keys.type().storage() == Storage.LONG ? range((LongVector) keys) : null;
        RankedBitmap bitmap =
                range == null ? known : RankedBitmap.of((LongVector) keys, range.getMin(), range.getMax());
        if (bitmap != null) {
            return Optional.of(new KeyFilter(keys, bitmap, new long[0], null));
        }
        if (keys.size() > MAX_BLOOM_KEYS || range == null && keys.type().storage() != Storage.BYTES) {
            return Optional.empty();
        }
        var bloom = new long[Integer.highestOneBit(Math.max(2, keys.size() / 2))];
        for (long hash : Hashes.of(new Batch(keys.size(), keys))) {
            bloom[word(hash, bloom)] |= bits(hash);
        }
        return Optional.of(new KeyFilter(keys, null, bloom, range));
    }

    /** The least and the greatest value that is not NULL. */
    static LongSummaryStatistics range(LongVector keys) {
        long[] values = keys.values();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < keys.size(); row++) {
            if (!keys.isNull(row)) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        return new LongSummaryStatistics(min <= max ? 1 : 0, min, max, 0);
    }

    /** This test, on the column at a position of a scan. */
    public ScanFilter on(List<Attribute> scanColumns, int column) {
        int[] columns = {column};
        return new ScanFilter() {
            @Override
            public int[] columns() {
                return columns;
            }

            @Override
            public Optional<Expression> condition() {
                return Optional.of(KeyCondition.of(scanColumns.get(column), keys));
            }

            @Override
            public boolean canFail() {
                return false;
            }

            @Override
            public boolean isOptional() {
                return true;
            }

            @Override
            public Selector newSelector() {
                return KeyFilter.this::select;
            }

            @Override
            public boolean mightMatch(List<ColumnStatistics> statistics) {
                long low = statistics.getFirst().min() instanceof Long min ? min : Long.MIN_VALUE;
                long high = statistics.getFirst().max() instanceof Long max ? max : Long.MAX_VALUE;
                return bitmap != null
                        ? bitmap.intersects(low, high)
                        : range == null || range.getMin() <= high && range.getMax() >= low;
            }
        };
    }

    private int select(Batch column, int[] rows) {
        FlatVector values = column.column(0).flat();
        int count = bitmap != null
                ? bitmap.select(((LongVector) values).values(), values.size(), rows)
                : selectByBloom(Hashes.of(column), rows);
        return Selections.dropNulls(values, rows, count);
    }

    private int selectByBloom(long[] hashes, int[] rows) {
        int count = 0;
        for (int row = 0; row < hashes.length; row++) {
            long absent = bits(hashes[row]) & ~bloom[word(hashes[row], bloom)];
            rows[count] = row;
            count += 1 - (int) ((absent | -absent) >>> 63);
        }
        return count;
    }

    private static int word(long hash, long[] bloom) {
        return (int) (hash >>> 42) & bloom.length - 1;
    }

    private static long bits(long hash) {
        return 1L << (hash >>> 36) | 1L << (hash >>> 30) | 1L << (hash >>> 24);
    }
}
