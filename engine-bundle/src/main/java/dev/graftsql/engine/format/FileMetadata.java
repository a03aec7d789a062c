package dev.graftsql.engine.format;

import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileSet;
import dev.graftsql.storage.Location;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.StructVector;
import dev.graftsql.vector.Vector;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The metadata columns of files, and the value of Spark's {@code _metadata} among them. */
public final class FileMetadata {
    static final String STRUCT_COLUMN = "_metadata";
    static final StructField POSITION = new StructField(FileSet.POSITION_COLUMN, AtomicType.LONG, false);

    private static final StructType OF_FILE = StructType.of(
            new StructField("file_path", AtomicType.STRING, false),
            new StructField("file_name", AtomicType.STRING, false),
            new StructField("file_size", AtomicType.LONG, false),
            new StructField("file_block_start", AtomicType.LONG, false),
            new StructField("file_block_length", AtomicType.LONG, false),
            new StructField("file_modification_time", AtomicType.TIMESTAMP, false));
    private static final StructType OF_ROW = new StructType(
            Stream.concat(OF_FILE.fields().stream(), Stream.of(new StructField("row_index", AtomicType.LONG, false)))
                    .toList());

    private FileMetadata() {}

    /** All of them but for any whose name a real column has. */
    public static List<StructField> columns(boolean withRowIndex, StructType schema) {
        StructField struct = new StructField(STRUCT_COLUMN, withRowIndex ? OF_ROW : OF_FILE, false);
        return Stream.concat(
                        Stream.of(struct, POSITION),
                        Stream.of(FileColumn.values()).map(FileColumn::field))
                .filter(column -> schema.indexOf(column.name()) < 0)
                .toList();
    }

    /** Whether a requested column is the struct without {@code row_index}. */
    static boolean isOfFile(StructField column) {
        return column.name().equals(STRUCT_COLUMN)
                && column.type() instanceof StructType struct
                && struct.size() == OF_FILE.size();
    }

    /** The boxed struct without {@code row_index}. */
    static List<Object> valueOf(DataFile file) {
        String path = encoded(file.location().path());
        return List.of(
                Bytes.of(withPath(file.location(), path)),
                Bytes.of(path.substring(path.lastIndexOf('/') + 1)),
                file.size(),
                0L,
                file.size(),
                file.modified().toEpochMilli() * 1000);
    }

    /** Makes the structs of a file's rows from their positions. */
    static UnaryOperator<Vector> structsOf(DataFile file) {
        Batch constants = Batch.of(OF_FILE.types(), List.of(valueOf(file)));
        return positions -> {
            List<FlatVector> fields = new ArrayList<>();
            int[] first = new int[positions.size()];
            constants.columns().forEach(field -> fields.add(field.flat().gather(first, first.length)));
            fields.add(positions.flat());
            return new StructVector(OF_ROW, fields, positions.size(), null);
        };
    }

    /** As {@code input_file_name} gives it. */
    static String uriOf(Location file) {
        return file.isLocal() ? file.toPath().toUri().toString() : withPath(file, encoded(file.path()));
    }

    private static String withPath(Location file, String path) {
        String plain = file.toString();
        return plain.substring(0, plain.length() - file.path().length()) + path;
    }

    private static String encoded(String path) {
        try {
            return new URI(null, null, path, null).getRawPath();
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
