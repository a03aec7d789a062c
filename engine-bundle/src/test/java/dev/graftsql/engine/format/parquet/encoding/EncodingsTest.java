package dev.graftsql.engine.format.parquet.encoding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;

class EncodingsTest {
    @Test
    void runsOfEveryWidthAreReadSkippedAndPicked() {
        Random random = new Random(1);
        for (int width = 0; width <= 32; width++) {
            int[] values = new int[3000];
            for (int at = 0; at < values.length; ) {
                int end = Math.min(values.length, at + (random.nextInt(60) == 0 ? random.nextInt(200) : 1));
                Arrays.fill(values, at, end, (int) (random.nextLong() & ((1L << width) - 1)));
                at = end;
            }
            ByteSink encoded = new ByteSink();
            HybridEncoder.encode(values, 0, values.length, width, encoded);
            HybridDecoder decoder = new HybridDecoder(new ByteCursor(encoded.data(), 0, encoded.size()), width);
            for (int at = 0; at < values.length; ) {
                int span = Math.min(values.length - at, random.nextInt(300));
                int way = random.nextInt(3);
                int[] positions = IntStream.range(0, span)
                        .filter(i -> way == 0 || (way == 1 && random.nextInt(3) == 0))
                        .toArray();
                int[] read = new int[positions.length];
                switch (way) {
                    case 0 -> decoder.read(read, 0, span);
                    case 1 -> decoder.pick(span, positions, positions.length, read);
                    default -> decoder.skip(span);
                }
                int first = at;
                assertArrayEquals(
                        IntStream.of(positions).map(i -> values[first + i]).toArray(), read, "width " + width);
                at += span;
            }
        }
    }

    @Test
    void legacyPackingHasItsHighestBitFirst() {
        byte[] data = Arrays.copyOf(new byte[] {0b00000101, 0b00111001, 0b01110111}, 3 + LittleEndian.PADDING);
        int[] levels = new int[8];
        HybridDecoder.ofLegacyPacking(new ByteCursor(data, 0, 3), 3, 8).read(levels, 0, 8);
        assertArrayEquals(new int[] {0, 1, 2, 3, 4, 5, 6, 7}, levels);
    }

    @Test
    void snappyAgreesWithTheLibraryOnRepeatsAtEveryDistance() throws IOException {
        Random random = new Random(2);
        for (int round = 0; round < 300; round++) {
            byte[] plain = new byte[1 + random.nextInt(1 << random.nextInt(18))];
            for (int at = 0; at < plain.length; ) {
                int distance = random.nextBoolean() ? 0 : Math.min(at, random.nextInt(1 << random.nextInt(17)));
                for (int left = 1 + random.nextInt(1 << random.nextInt(9));
                        left > 0 && at < plain.length;
                        left--, at++) {
                    plain[at] = distance == 0 ? (byte) random.nextInt() : plain[at - distance];
                }
            }
            byte[] compressed = new PageCompressor(CompressionCodec.SNAPPY).compress(plain, plain.length);
            // A reused buffer has old bytes after its content.
            byte[] padded = new byte[compressed.length + LittleEndian.PADDING];
            random.nextBytes(padded);
            System.arraycopy(compressed, 0, padded, 0, compressed.length);
            byte[] out = new byte[plain.length + LittleEndian.PADDING];
            assertEquals(plain.length, SnappyDecoder.decompress(padded, 0, compressed.length, out));
            assertArrayEquals(plain, Arrays.copyOf(out, plain.length));
        }
    }
}
