package dev.graftsql.engine.format.cache;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Memory outside the heap, in numbered blocks that are handed out again and again. On the heap, the collector would copy
 * these bytes and keep as much again free beside them. The caller locks for taking and giving; copying needs no lock.
 */
final class Blocks {
    private static final int BLOCK_BITS = 12;
    private static final int BLOCK_BYTES = 1 << BLOCK_BITS;
    /** A block ends with the first bytes of the next, so that a word can be read at any place. */
    private static final int STRIDE = BLOCK_BYTES + Long.BYTES;

    private static final int SLAB_BITS = 8;
    private static final int BLOCKS_A_SLAB = 1 << SLAB_BITS;

    private final ByteBuffer[] slabs;
    private int slabCount;
    private int mostSlabs;
    private int[] free = new int[0];
    private int freeCount;

    Blocks(long budget) {
        mostSlabs = (int) (budget / BLOCK_BYTES / BLOCKS_A_SLAB);
        slabs = new ByteBuffer[mostSlabs];
    }

    boolean hasRoomFor(int bytes) {
        return freeCount + (mostSlabs - slabCount) * BLOCKS_A_SLAB >= Math.ceilDiv(bytes, BLOCK_BYTES);
    }

    /** Null if there are too few. */
    int @Nullable [] take(int bytes) {
        int count = Math.ceilDiv(bytes, BLOCK_BYTES);
        while (freeCount < count && slabCount < mostSlabs) {
            addSlab();
        }
        if (freeCount < count) {
            return null;
        }
        freeCount -= count;
        return Arrays.copyOfRange(free, freeCount, freeCount + count);
    }

    private void addSlab() {
        try {
            slabs[slabCount] = ByteBuffer.allocateDirect(STRIDE * BLOCKS_A_SLAB).order(ByteOrder.LITTLE_ENDIAN);
        } catch (OutOfMemoryError directMemoryIsLimited) {
            mostSlabs = slabCount;
            return;
        }
        give(IntStream.range(slabCount * BLOCKS_A_SLAB, ++slabCount * BLOCKS_A_SLAB)
                .toArray());
    }

    void give(int[] blocks) {
        if (free.length < freeCount + blocks.length) {
            free = Arrays.copyOf(free, 2 * (freeCount + blocks.length));
        }
        System.arraycopy(blocks, 0, free, freeCount, blocks.length);
        freeCount += blocks.length;
    }

    /** The array is padded. */
    void write(int[] blocks, byte[] data, int length) {
        for (int i = 0, at = 0; at < length; i++, at += BLOCK_BYTES) {
            slabs[blocks[i] >> SLAB_BITS].put(startOf(blocks[i]), data, at, Math.min(STRIDE, length - at + Long.BYTES));
        }
    }

    void read(int[] blocks, int start, byte[] into, int at, int length) {
        for (int done = 0; done < length; ) {
            int block = blocks[start + done >> BLOCK_BITS];
            int within = start + done & BLOCK_BYTES - 1;
            int step = Math.min(BLOCK_BYTES - within, length - done);
            slabs[block >> SLAB_BITS].get(startOf(block) + within, into, at + done, step);
            done += step;
        }
    }

    long word(int[] blocks, int start) {
        int block = blocks[start >> BLOCK_BITS];
        return slabs[block >> SLAB_BITS].getLong(startOf(block) + (start & BLOCK_BYTES - 1));
    }

    private static int startOf(int block) {
        return (block & BLOCKS_A_SLAB - 1) * STRIDE;
    }
}
