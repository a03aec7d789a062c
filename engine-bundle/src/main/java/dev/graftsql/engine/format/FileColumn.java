package dev.graftsql.engine.format;

import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileSet;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructField;
import dev.graftsql.value.Bytes;

/** The flat metadata columns that have one value in each file. A file is one block. */
public enum FileColumn {
    LOCATION(FileSet.FILE_COLUMN, AtomicType.STRING),
    NAME("#input_file_name", AtomicType.STRING),
    BLOCK_START("#input_file_block_start", AtomicType.LONG),
    BLOCK_LENGTH("#input_file_block_length", AtomicType.LONG);

    private final String column;
    private final DataType type;

    FileColumn(String column, DataType type) {
        this.column = column;
        this.type = type;
    }

    /** The name of the function that asks for it, if one does. */
    public String function() {
        return column.substring(1);
    }

    public StructField field() {
        return new StructField(column, type, false);
    }

    Object valueOf(DataFile file) {
        return switch (this) {
            case LOCATION -> Bytes.of(file.location().toString());
            case NAME -> Bytes.of(FileMetadata.uriOf(file.location()));
            case BLOCK_START -> 0L;
            case BLOCK_LENGTH -> file.size();
        };
    }
}
