package dev.graftsql.connector.jdbc;

import dev.graftsql.error.GraftException;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.CharType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructField;
import dev.graftsql.type.VarcharType;

/**
 * A column of a database's table.
 *
 * @param name exactly as the database has it
 * @param natural the type that has the values of the remote one
 * @param field what the column is to Graft
 */
record Column(String name, RemoteType remote, DataType natural, StructField field) {
    /** The type of the values in batches. */
    DataType type() {
        return plain(field.type());
    }

    /** Without the lengths of strings. */
    static DataType plain(DataType type) {
        return switch (type) {
            case CharType _, VarcharType _ -> AtomicType.STRING;
            case ArrayType array -> new ArrayType(plain(array.elementType()));
            default -> type;
        };
    }

    /** For a table that is to be created. */
    static Column proposed(StructField field, Dialect dialect) {
        RemoteType remote = dialect.remoteTypeOf(field.type())
                .orElseThrow(() -> new GraftException(
                        "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                        "The column " + Identifiers.quote(field.name()) + " has the type "
                                + field.type().sql() + ", which this database cannot store."));
        return new Column(field.name(), remote, plain(field.type()), field);
    }
}
