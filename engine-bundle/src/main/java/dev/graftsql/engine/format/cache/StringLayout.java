package dev.graftsql.engine.format.cache;

import dev.graftsql.engine.format.parquet.encoding.LittleEndian;
import dev.graftsql.type.AtomicType;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/** Where each string starts and the last ends, then the strings. The sign of a start says that the row is NULL. */
record StringLayout(boolean hasNulls) implements PageLayout.Plain {
    /** With fewer chosen rows than one in this many, the strings between them are not copied. */
    private static final int ROWS_A_CHOSEN = 4;

    static DecodedPage of(BytesVector stored) {
        int rows = stored.size();
        int[] lengths = stored.lengths();
        int at = (rows + 1) * Integer.BYTES;
        int end = at;
        for (int row = 0; row < rows; row++) {
            end = Math.addExact(end, lengths[row]);
        }
        byte[] data = BufferPool.take(end);
        for (int row = 0; row < rows; row++) {
            LittleEndian.putInt(data, row * Integer.BYTES, stored.isNull(row) ? at | Integer.MIN_VALUE : at);
            System.arraycopy(stored.data(), stored.starts()[row], data, at, lengths[row]);
            at += lengths[row];
        }
        LittleEndian.putInt(data, rows * Integer.BYTES, end);
        return new DecodedPage(new StringLayout(stored.mayHaveNulls()), data, end);
    }

    @Override
    public FlatVector read(DecodedPage page, int from, int @Nullable [] selection, int count) {
        int span = NarrowNumbers.spanOf(selection, count);
        byte[] bounds = page.window(from * Integer.BYTES, (span + 1) * Integer.BYTES);
        int[] starts = new int[count];
        int[] lengths = new int[count];
        boolean[] nulls = hasNulls ? new boolean[count] : null;
        int signs = 0;
        for (int i = 0; i < count; i++) {
            long both = LittleEndian.getLong(bounds, (selection == null ? i : selection[i]) * Integer.BYTES);
            starts[i] = (int) both & Integer.MAX_VALUE;
            lengths[i] = ((int) (both >>> Integer.SIZE) & Integer.MAX_VALUE) - starts[i];
            signs |= (int) both;
            if (nulls != null) {
                nulls[i] = (int) both < 0;
            }
        }
        byte[] text = count > 0 && count * ROWS_A_CHOSEN >= span
                ? copyRange(page.bytes(), starts, lengths)
                : copyEach(page.bytes(), starts, lengths);
        return new BytesVector(AtomicType.BINARY, text, starts, lengths, count, signs < 0 ? nulls : null);
    }

    private static byte[] copyRange(PageBytes page, int[] starts, int[] lengths) {
        int first = starts[0];
        byte[] text = new byte[starts[starts.length - 1] + lengths[starts.length - 1] - first];
        page.copy(first, text, 0, text.length);
        for (int i = 0; i < starts.length; i++) {
            starts[i] -= first;
        }
        return text;
    }

    private static byte[] copyEach(PageBytes page, int[] starts, int[] lengths) {
        int total = 0;
        for (int length : lengths) {
            total += length;
        }
        byte[] text = new byte[total];
        for (int i = 0, end = 0; i < starts.length; end += lengths[i++]) {
            page.copy(starts[i], text, end, lengths[i]);
            starts[i] = end;
        }
        return text;
    }
}
