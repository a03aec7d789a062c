package dev.graftsql.engine.format.parquet.write;

import dev.graftsql.engine.format.file.PartwiseWriter;
import dev.graftsql.engine.format.parquet.schema.SparkSchemaJson;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes one Parquet file, whose parts are its row groups. */
public final class ParquetWriter extends PartwiseWriter {
    /** Small enough that a table of a few million rows gives every core its row groups. */
    public static final int ROW_GROUP_ROWS = 1 << 17;

    private static final long ROW_GROUP_BYTES =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 32);

    /** Readers parse this text before they trust statistics, and need its three parts. */
    private static final String CREATED_BY = "graft version 1.0.0 (build parquet-writer)";

    private final Map<String, String> keyValues;
    private final StructType schema;
    private final TimeEncoding times;
    private final Shredder layout;
    private final OutputStream stream;
    private final CompressionCodec codec;
    private final int rowsPerGroup;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private long position;

    public ParquetWriter(
            OutputStream stream, StructType schema, TimeEncoding times, CompressionCodec codec, int rowsPerGroup)
            throws IOException {
        this.keyValues = new TreeMap<>(times.calendar().metadata());
        keyValues.put(SparkSchemaJson.KEY, SparkSchemaJson.format(schema));
        this.schema = schema;
        this.times = times;
        this.layout = new Shredder(schema, times);
        this.stream = stream;
        this.codec = codec;
        this.rowsPerGroup = rowsPerGroup;
        writeMagic();
    }

    /** Refuses a schema with a type that Parquet cannot hold. */
    public static void check(StructType schema, TimeEncoding times) {
        var _ = new Shredder(schema, times);
    }

    @Override
    public int partRows() {
        return rowsPerGroup;
    }

    @Override
    public long partBytes() {
        return ROW_GROUP_BYTES;
    }

    /** A column at a time, so that its values stay in the core's cache from being gathered to being compressed. */
    @Override
    public Part encode(long number, List<Batch> rows) throws IOException {
        Shredder shredder = new Shredder(schema, times);
        PageOutput pages = new PageOutput(codec);
        List<ColumnChunk> chunks = new ArrayList<>();
        int count = rows.stream().mapToInt(Batch::size).sum();
        for (int column = 0; column < schema.size(); column++) {
            for (LeafWriter leaf : shredder.write(column, rows, count)) {
                chunks.add(leaf.flush(pages));
            }
        }
        RowGroup group =
                new RowGroup(chunks, pages.uncompressedPosition(), count).setTotal_compressed_size(pages.position());
        return () -> append(group, pages);
    }

    private void append(RowGroup group, PageOutput pages) throws IOException {
        for (ColumnChunk chunk : group.getColumns()) {
            ColumnMetaData column = chunk.getMeta_data();
            column.setData_page_offset(position + column.getData_page_offset());
            if (column.isSetDictionary_page_offset()) {
                column.setDictionary_page_offset(position + column.getDictionary_page_offset());
            }
        }
        rowGroups.add(group.setFile_offset(position));
        for (byte[] bytes : pages.written()) {
            writeBytes(bytes);
        }
    }

    @Override
    protected void writeEnd() throws IOException {
        FileMetaData metadata = new FileMetaData(
                        1,
                        layout.elements(),
                        rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        rowGroups)
                .setCreated_by(CREATED_BY)
                .setColumn_orders(
                        Collections.nCopies(layout.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))
                .setKey_value_metadata(keyValues.entrySet().stream()
                        .map(entry -> new KeyValue(entry.getKey()).setValue(entry.getValue()))
                        .toList());
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(metadata, footer);
        writeBytes(footer.toByteArray());
        writeBytes(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.size())
                .array());
        writeMagic();
    }

    private void writeMagic() throws IOException {
        writeBytes("PAR1".getBytes(StandardCharsets.US_ASCII));
    }

    private void writeBytes(byte[] bytes) throws IOException {
        stream.write(bytes);
        position += bytes.length;
    }
}
