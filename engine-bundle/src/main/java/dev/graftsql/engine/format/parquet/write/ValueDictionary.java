package dev.graftsql.engine.format.parquet.write;

/** How many distinct values a chunk has, and each value's id among them. */
record ValueDictionary(int size, int[] ids) {
    private static final int FEWEST_VALUES = 16;
    private static final int MOST_ENTRIES = 1 << 16;

    /** With more distinct values than this among so many, a dictionary does not pay. */
    static int mostEntries(int values) {
        return values < FEWEST_VALUES ? 0 : Math.min(MOST_ENTRIES, values / 3);
    }

    /** A hash table for so many entries, whose slots hold an id plus one. */
    static int[] newSlots(int entries) {
        return new int[Integer.highestOneBit(entries) * 4];
    }

    static int slot(long hash, int[] slots) {
        return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(slots.length - 1));
    }
}
