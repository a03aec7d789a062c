package dev.graftsql.engine.format.parquet.write;

import dev.graftsql.engine.format.parquet.schema.SparkSchemaJson;
import dev.graftsql.format.FormatWriter;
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
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes one Parquet file. */
public final class ParquetWriter implements FormatWriter {
    /** Small enough that a table of a few million rows gives every core its row groups. */
    public static final int ROW_GROUP_ROWS = 1 << 17;

    private static final long ROW_GROUP_BYTES =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 32);

    /** Readers parse this text before they trust statistics, and need its three parts. */
    private static final String CREATED_BY = "graft version 1.0.0 (build parquet-writer)";

    private final Map<String, String> keyValues;
    private final Shredder shredder;
    private final PageOutput out;
    private final int rowsPerGroup;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private int gatheredRows;

    public ParquetWriter(
            OutputStream stream, StructType schema, TimeEncoding times, CompressionCodec codec, int rowsPerGroup)
            throws IOException {
        this.keyValues = new TreeMap<>(times.calendar().metadata());
        keyValues.put(SparkSchemaJson.KEY, SparkSchemaJson.format(schema));
        this.shredder = new Shredder(schema, times);
        this.out = new PageOutput(stream, codec);
        this.rowsPerGroup = rowsPerGroup;
        writeMagic();
    }

    /** Refuses a schema with a type that Parquet cannot hold. */
    public static void check(StructType schema, TimeEncoding times) {
        var _ = new Shredder(schema, times);
    }

    @Override
    public void write(Batch batch) throws IOException {
        for (int from = 0; from < batch.size(); ) {
            int count = Math.min(batch.size() - from, rowsPerGroup - gatheredRows);
            shredder.write(batch.slice(from, count));
            from += count;
            gatheredRows += count;
            if (gatheredRows == rowsPerGroup
                    || shredder.leaves().stream().mapToLong(LeafWriter::bytes).sum() >= ROW_GROUP_BYTES) {
                flushRowGroup();
            }
        }
    }

    private void flushRowGroup() throws IOException {
        long start = out.position();
        long uncompressedStart = out.uncompressedPosition();
        List<ColumnChunk> chunks = new ArrayList<>();
        for (LeafWriter leaf : shredder.leaves()) {
            chunks.add(leaf.flush(out));
        }
        rowGroups.add(new RowGroup(chunks, out.uncompressedPosition() - uncompressedStart, gatheredRows)
                .setFile_offset(start)
                .setTotal_compressed_size(out.position() - start));
        gatheredRows = 0;
    }

    @Override
    public void finish() throws IOException {
        if (gatheredRows > 0) {
            flushRowGroup();
        }
        FileMetaData metadata = new FileMetaData(
                        1,
                        shredder.elements(),
                        rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        rowGroups)
                .setCreated_by(CREATED_BY)
                .setColumn_orders(
                        Collections.nCopies(shredder.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))
                .setKey_value_metadata(keyValues.entrySet().stream()
                        .map(entry -> new KeyValue(entry.getKey()).setValue(entry.getValue()))
                        .toList());
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(metadata, footer);
        out.write(footer.toByteArray());
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.size())
                .array());
        writeMagic();
    }

    private void writeMagic() throws IOException {
        out.write("PAR1".getBytes(StandardCharsets.US_ASCII));
    }
}
