package dev.graftsql.format;

import dev.graftsql.physical.BatchReader;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.DoubleVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import dev.graftsql.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a cursor. Each filter reads its columns for the rows that have passed so far, and the other columns are
 * decoded last, for the survivors only.
 */
final class SelectiveReader implements BatchReader {
    /** Where few rows survive, a batch is drawn from this many, so that later operators do not get crumbs. */
    private static final int WIDEST_SPAN = 8 * Batch.TARGET_ROWS;

    private static final int BATCHES_BETWEEN_REORDERS = 4;

    private final ColumnCursor columns;
    private final List<FilterStep> steps;
    private final int outputWidth;
    private final Batch nothing;

    /** The columns of the batch in hand that are read and still needed, cut down to the surviving rows. */
    private final @Nullable Vector[] vectors;

    private final boolean[] isRead;
    /** For each column, the last step that needs it. */
    private final int[] lastUse;

    private long rowsLeft;
    private int span = Batch.TARGET_ROWS;
    private int batches;
    private int[] selection = new int[0];
    private int[] kept = new int[0];

    SelectiveReader(ColumnCursor columns, List<FilterStep> steps, List<DataType> output, long rows) {
        this.columns = columns;
        this.steps = steps;
        this.outputWidth = output.size();
        this.nothing = Batch.of(output, List.of());
        this.rowsLeft = rows;
        this.vectors = new Vector[columns.width()];
        this.isRead = new boolean[columns.width()];
        this.lastUse = new int[columns.width()];
    }

    @Override
    public @Nullable Batch next() {
        if (rowsLeft == 0) {
            return null;
        }
        int rows = columns.available((int) Math.min(rowsLeft, columns.width() == 0 ? WIDEST_SPAN : span));
        Arrays.fill(vectors, null);
        Arrays.fill(isRead, false);
        int count = steps.isEmpty() ? rows : filter(rows);
        Vector[] output = new Vector[outputWidth];
        for (int column = 0; column < outputWidth && count > 0; column++) {
            output[column] = forOutput(vector(column, rows, count, false));
        }
        for (int column = 0; column < isRead.length; column++) {
            if (!isRead[column]) {
                columns.skip(column, rows);
            }
        }
        rowsLeft -= rows;
        if (count < Batch.TARGET_ROWS / 2 && rows == span) {
            span = count * (WIDEST_SPAN / span) <= Batch.TARGET_ROWS ? WIDEST_SPAN : Math.min(WIDEST_SPAN, span * 2);
        } else if (count > 2 * Batch.TARGET_ROWS) {
            span = Math.max(Batch.TARGET_ROWS, span / 2);
        }
        return count == 0 ? nothing : new Batch(count, output);
    }

    /** Returns how many of the next rows pass; if not all, {@link #selection} lists them. */
    private int filter(int rows) {
        if (batches++ % BATCHES_BETWEEN_REORDERS == 0) {
            reorder();
        }
        if (kept.length < rows) {
            kept = new int[rows];
        }
        int count = rows;
        for (int i = 0; i < steps.size() && count > 0; i++) {
            FilterStep step = steps.get(i);
            if (step.rests(rows)) {
                continue;
            }
            long started = System.nanoTime();
            int passed = count == rows && step.testsDictionaries() && !isRead[step.columns()[0]]
                    ? step.select(columns.coded(step.columns()[0]), rows, rowsLeft, kept)
                    : -1;
            if (passed < 0) {
                passed = step.select(inputsOf(step, rows, count), count, rowsLeft * count / rows, kept);
            }
            step.record(count, passed, System.nanoTime() - started);
            if (passed < count && passed > 0) {
                narrow(i, count == rows, passed);
            }
            count = passed;
        }
        return count;
    }

    private void reorder() {
        FilterStep.reorder(steps);
        for (int i = 0; i < steps.size(); i++) {
            for (int column : steps.get(i).columns()) {
                lastUse[column] = i;
            }
        }
    }

    private Vector[] inputsOf(FilterStep step, int rows, int count) {
        Vector[] inputs = new Vector[step.columns().length];
        for (int i = 0; i < inputs.length; i++) {
            Vector vector = vector(step.columns()[i], rows, count, step.testsDictionaries());
            inputs[i] = step.testsDictionaries() ? vector : forOutput(vector);
        }
        return inputs;
    }

    private Vector vector(int column, int rows, int count, boolean encoded) {
        Vector vector = vectors[column];
        if (vector == null) {
            vector = columns.read(column, rows, count == rows ? null : selection, count, encoded);
            vectors[column] = vector;
            isRead[column] = true;
        }
        return vector;
    }

    private static Vector forOutput(Vector vector) {
        boolean numbers = vector instanceof DictionaryVector encoded
                && (encoded.dictionary() instanceof LongVector || encoded.dictionary() instanceof DoubleVector);
        return numbers ? vector.flat() : vector;
    }

    /** Cuts the selection, and the vectors that are still needed after a step, down to the rows in {@link #kept}. */
    private void narrow(int step, boolean first, int passed) {
        for (int column = 0; column < vectors.length; column++) {
            Vector vector = vectors[column];
            if (vector != null && (column < outputWidth || lastUse[column] > step)) {
                vectors[column] =
                        vector instanceof FlatVector flat ? flat.gather(kept, passed) : vector.select(kept, passed);
            }
        }
        if (first) {
            selection = selection.length < passed ? new int[Math.min(kept.length, 2 * passed)] : selection;
            System.arraycopy(kept, 0, selection, 0, passed);
        } else {
            compose(selection, kept, passed);
        }
    }

    private static void compose(int[] selection, int[] kept, int count) {
        for (int i = 0; i < count; i++) {
            selection[i] = selection[kept[i]];
        }
    }

    @Override
    public void close() {
        columns.close();
    }
}
