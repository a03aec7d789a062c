package dev.graftsql.engine.format.parquet.write;

/** Lends a row group's columns their large arrays in turn, so that each does not allocate its own. They come back dirty. */
final class Scratch {
    private long[] longs = new long[0];
    private int[] ints = new int[0];

    long[] takeLongs(int length) {
        long[] taken = longs.length >= length ? longs : new long[length];
        longs = new long[0];
        return taken;
    }

    int[] takeInts(int length) {
        int[] taken = ints.length >= length ? ints : new int[length];
        ints = new int[0];
        return taken;
    }

    void giveBack(long[] array) {
        longs = array.length > longs.length ? array : longs;
    }

    void giveBack(int[] array) {
        ints = array.length > ints.length ? array : ints;
    }
}
