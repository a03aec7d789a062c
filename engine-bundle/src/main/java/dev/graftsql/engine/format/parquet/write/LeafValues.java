package dev.graftsql.engine.format.parquet.write;

import dev.graftsql.engine.format.parquet.encoding.ByteSink;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The values of one stored column of a row group, without its NULLs, in their physical type. */
interface LeafValues {
    /** Makes room for so many more values. */
    void expect(int more);

    void add(FlatVector vector, int row);

    /** Adds every row of a vector in which none is NULL. */
    void addAll(Vector vector);

    int count();

    /** About how many bytes the values take as PLAIN. */
    long bytes();

    /** Asked once, after the last value. Null if they repeat too little for a dictionary to pay. */
    @Nullable
    ValueDictionary dictionary();

    /** Writes the dictionary's entries as PLAIN. */
    void writeDictionary(ByteSink out);

    /** Writes some of the values as PLAIN, if they have no dictionary. */
    void writePlain(int from, int to, ByteSink out);

    /** Sets the least and greatest value, where they can be relied on. */
    void describeRange(Statistics statistics);

    /** Lets go of the values, once they are written. */
    void release();
}
