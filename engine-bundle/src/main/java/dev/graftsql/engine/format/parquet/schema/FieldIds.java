package dev.graftsql.engine.format.parquet.schema;

import dev.graftsql.engine.format.parquet.schema.ParquetField.Group;
import dev.graftsql.engine.format.parquet.schema.ParquetField.Repeated;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileSet;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a file's fields the names that a schema has for their ids, so that they can then be found by name. */
public final class FieldIds {
    private FieldIds() {}

    public static Group rename(Group group, StructType schema, boolean caseSensitive) {
        List<String> names = new ArrayList<>();
        List<ParquetField> fields = new ArrayList<>();
        for (StructField wanted : schema.fields()) {
            String id = wanted.metadata().get(FileSet.FIELD_ID);
            ParquetField field = id == null ? group.find(wanted.name(), caseSensitive) : withId(group, id, wanted);
            if (field != null) {
                names.add(wanted.name());
                fields.add(renameWithin(field, wanted.type(), caseSensitive));
            }
        }
        if (fields.isEmpty() && !group.fields().isEmpty()) {
            // A struct's NULLs are read from one of its fields, though nobody asks for it.
            names.add("\0");
            fields.add(group.fields().getFirst());
        }
        return new Group(names, List.of(), fields, group.definedAt(), false);
    }

    /** A file's columns, each with the id that it has there. */
    public static StructType attach(Group root, StructType columns) {
        return new StructType(columns.fields().stream()
                .map(column -> root.ids().get(root.names().indexOf(column.name())).stream()
                        .mapToObj(id -> column.withMetadata(FileSet.FIELD_ID, Integer.toString(id)))
                        .findFirst()
                        .orElse(column))
                .toList());
    }

    private static @Nullable ParquetField withId(Group group, String id, StructField wanted) {
        if (group.ids().stream().allMatch(OptionalInt::isEmpty)) {
            String names = wanted.metadata().get(FileSet.NAMES_WITHOUT_IDS);
            if (names != null) {
                return Stream.of(names.split("\\x00", -1))
                        .filter(group.names()::contains)
                        .findFirst()
                        .map(name -> group.fields().get(group.names().indexOf(name)))
                        .orElse(null);
            }
            throw new GraftException(
                    "FAILED_READ_FILE.PARQUET_FIELD_IDS",
                    "The column `" + wanted.name() + "` is found by its field id, and a Parquet file has no ids.");
        }
        OptionalInt number = OptionalInt.of(Integer.parseInt(id));
        int place = group.ids().indexOf(number);
        if (place != group.ids().lastIndexOf(number)) {
            throw new GraftException(
                    "FAILED_READ_FILE.PARQUET_FIELD_IDS", "A Parquet file has several fields with the id " + id + ".");
        }
        return place < 0 ? null : group.fields().get(place);
    }

    private static ParquetField renameWithin(ParquetField field, DataType type, boolean caseSensitive) {
        return switch (field) {
            case Group group when type instanceof StructType struct -> rename(group, struct, caseSensitive);
            case Repeated list
            when type instanceof ArrayType array ->
                withElement(list, renameWithin(list.element(), array.elementType(), caseSensitive));
            case Repeated list
            when type instanceof MapType map
                    && list.element() instanceof Group entry
                    && entry.fields().size() == 2 -> {
                List<ParquetField> keyAndValue = List.of(
                        renameWithin(entry.fields().get(0), map.keyType(), caseSensitive),
                        renameWithin(entry.fields().get(1), map.valueType(), caseSensitive));
                yield withElement(list, new Group(entry.names(), entry.ids(), keyAndValue, entry.definedAt(), false));
            }
            default -> field;
        };
    }

    private static Repeated withElement(Repeated list, ParquetField element) {
        return new Repeated(element, list.map(), list.definedAt(), list.repeatedAt());
    }
}
