package dev.graftsql.engine.format.parquet.encoding;

import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.lz4.Lz4JavaCompressor;
import io.airlift.compress.v3.snappy.SnappyJavaCompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/** Compresses pages, on one thread. */
public final class PageCompressor {
    private final CompressionCodec codec;
    private byte[] scratch = new byte[0];

    public PageCompressor(CompressionCodec codec) {
        this.codec = codec;
    }

    /** The first {@code length} bytes of {@code in}, compressed. */
    public byte[] compress(byte[] in, int length) throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> Arrays.copyOf(in, length);
            case SNAPPY -> compress(new SnappyJavaCompressor(), in, length);
            case ZSTD -> compress(ZstdCompressor.create(), in, length);
            case LZ4_RAW -> compress(new Lz4JavaCompressor(), in, length);
            case GZIP -> {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                try (OutputStream gzip = new GZIPOutputStream(out)) {
                    gzip.write(in, 0, length);
                }
                yield out.toByteArray();
            }
            case LZ4, LZO, BROTLI -> throw new IllegalArgumentException(codec + " is only read");
        };
    }

    private byte[] compress(Compressor compressor, byte[] in, int length) {
        int most = compressor.maxCompressedLength(length);
        if (most > scratch.length) {
            scratch = new byte[most];
        }
        return Arrays.copyOf(scratch, compressor.compress(in, 0, length, scratch, 0, scratch.length));
    }
}
