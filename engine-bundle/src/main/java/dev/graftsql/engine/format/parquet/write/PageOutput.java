package dev.graftsql.engine.format.parquet.write;

import dev.graftsql.engine.format.parquet.encoding.ByteSink;
import dev.graftsql.engine.format.parquet.encoding.PageCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** The pages of one row group, compressed and framed. Positions count from the group's start. */
final class PageOutput {
    private final List<byte[]> written = new ArrayList<>();
    private final CompressionCodec codec;
    private final PageCompressor compressor;
    private final ByteSink page = new ByteSink();
    private long position;
    private long uncompressedPosition;

    PageOutput(CompressionCodec codec) {
        this.codec = codec;
        this.compressor = new PageCompressor(codec);
    }

    CompressionCodec codec() {
        return codec;
    }

    long position() {
        return position;
    }

    /** Where the group would be without compression. */
    long uncompressedPosition() {
        return uncompressedPosition;
    }

    /** The content of the next page. */
    ByteSink page() {
        return page;
    }

    /** Writes the page, filling in the header's sizes and checksum. */
    void writePage(PageHeader header) throws IOException {
        byte[] body = compressor.compress(page.data(), page.size());
        CRC32 checksum = new CRC32();
        checksum.update(body);
        header.setUncompressed_page_size(page.size())
                .setCompressed_page_size(body.length)
                .setCrc((int) checksum.getValue());
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        Util.writePageHeader(header, encoded);
        write(encoded.toByteArray());
        write(body);
        uncompressedPosition += page.size() - body.length;
        page.clear();
    }

    List<byte[]> written() {
        return written;
    }

    private void write(byte[] bytes) {
        written.add(bytes);
        position += bytes.length;
        uncompressedPosition += bytes.length;
    }
}
