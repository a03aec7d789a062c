package dev.graftsql.engine.format.parquet.encoding;

import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.lz4.Lz4JavaDecompressor;
import io.airlift.compress.v3.lzo.LzoDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Decompresses pages. */
public final class PageCodecs {
    private PageCodecs() {}

    /** The most that {@code length} compressed bytes can hold, so that a false size is refused before it is allocated. */
    public static long largestContent(CompressionCodec codec, int length) {
        return switch (codec) {
            case UNCOMPRESSED -> length;
            case SNAPPY -> length * 22L;
            case LZ4, LZ4_RAW, LZO -> length * 256L;
            case GZIP -> length * 1040L;
            case ZSTD -> length * 32768L;
            case BROTLI -> Integer.MAX_VALUE;
        };
    }

    /** Fills exactly {@code size} bytes at the start of {@code out}. */
    public static void decompress(CompressionCodec codec, byte[] in, int start, int length, byte[] out, int size) {
        if (size == 0) {
            return;
        }
        int produced;
        try {
            produced = switch (codec) {
                case UNCOMPRESSED -> {
                    System.arraycopy(in, start, out, 0, Math.min(length, size));
                    yield length;
                }
                case SNAPPY -> SnappyDecoder.decompress(in, start, length, out);
                case GZIP -> fill(new GZIPInputStream(new ByteArrayInputStream(in, start, length), 16384), out, size);
                case BROTLI -> fill(new BrotliInputStream(new ByteArrayInputStream(in, start, length)), out, size);
                case ZSTD -> ZstdDecompressor.create().decompress(in, start, length, out, 0, size);
                case LZ4_RAW -> new Lz4JavaDecompressor().decompress(in, start, length, out, 0, size);
                case LZ4 -> framedOrRaw(new Lz4JavaDecompressor(), in, start, length, out, size);
                case LZO -> framedOrRaw(new LzoDecompressor(), in, start, length, out, size);
            };
        } catch (IOException | RuntimeException e) {
            throw new CorruptDataException("a page is not valid " + codec + " data", e);
        }
        if (produced != size) {
            throw new CorruptDataException("a page holds " + produced + " bytes where its header says " + size);
        }
    }

    private static int fill(InputStream stream, byte[] out, int size) throws IOException {
        try (stream) {
            int read = stream.readNBytes(out, 0, size);
            return stream.read() < 0 ? read : read + 1;
        }
    }

    /** Under these codecs' names Hadoop writes blocks with a frame of two lengths, and other programs bare blocks. */
    private static int framedOrRaw(Decompressor codec, byte[] in, int start, int length, byte[] out, int size) {
        try {
            if (framed(codec, in, ByteBuffer.wrap(in, start, length), out, size)) {
                return size;
            }
        } catch (MalformedInputException notFramed) {
            // A bare block can begin with bytes that look like a frame.
        }
        return codec.decompress(in, start, length, out, 0, size);
    }

    private static boolean framed(Decompressor codec, byte[] data, ByteBuffer in, byte[] out, int size) {
        int produced = 0;
        while (in.remaining() >= 2 * Integer.BYTES) {
            long blockEnd = produced + Integer.toUnsignedLong(in.getInt());
            while (produced < blockEnd) {
                int length = blockEnd <= size && in.remaining() >= Integer.BYTES ? in.getInt() : -1;
                if (length <= 0 || length > in.remaining()) {
                    return false;
                }
                produced += codec.decompress(data, in.position(), length, out, produced, size - produced);
                in.position(in.position() + length);
            }
        }
        return produced == size && !in.hasRemaining();
    }
}
