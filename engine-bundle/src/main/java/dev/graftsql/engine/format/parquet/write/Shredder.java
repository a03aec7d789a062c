package dev.graftsql.engine.format.parquet.write;

import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileSet;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.type.VariantType;
import dev.graftsql.value.Bytes;
import dev.graftsql.variant.Variant;
import dev.graftsql.vector.ArrayVector;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.MapVector;
import dev.graftsql.vector.StructVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/** Lays a schema out as Parquet's, and takes rows apart into its stored columns and their levels. */
final class Shredder {
    private static final int MAX_LEVEL = 240;

    /** Writes one value of a field. */
    private interface Writer {
        void write(FlatVector vector, int row, int repetition);
    }

    /** A field's place: its path, and the levels of what is around it. */
    private record Place(StructField column, List<String> path, int definition, int repetition) {
        Place enter(String name, FieldRepetitionType kind) {
            return new Place(
                    column,
                    Stream.concat(path.stream(), Stream.of(name)).toList(),
                    definition + (kind == FieldRepetitionType.REQUIRED ? 0 : 1),
                    repetition + (kind == FieldRepetitionType.REPEATED ? 1 : 0));
        }
    }

    private record Column(Writer writer, List<LeafWriter> leaves) {}

    private final TimeEncoding times;
    private final Scratch scratch = new Scratch();
    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<LeafWriter> leaves = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();

    Shredder(StructType schema, TimeEncoding times) {
        this.times = times;
        if (schema.size() == 0) {
            throw new GraftException(
                    "EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE", "A Parquet file needs at least one column.");
        }
        elements.add(new SchemaElement("spark_schema").setNum_children(schema.size()));
        for (StructField column : schema.fields()) {
            int firstLeaf = leaves.size();
            Writer writer = field(column, new Place(column, List.of(), 0, 0));
            columns.add(new Column(writer, List.copyOf(leaves.subList(firstLeaf, leaves.size()))));
        }
    }

    List<SchemaElement> elements() {
        return elements;
    }

    List<LeafWriter> leaves() {
        return leaves;
    }

    /** Takes one column of so many rows apart, and gives the leaves that now hold it. */
    List<LeafWriter> write(int index, List<Batch> batches, int rows) {
        Column column = columns.get(index);
        column.leaves.forEach(leaf -> leaf.expect(rows));
        for (Batch batch : batches) {
            if (column.leaves.getFirst().isWholeColumn()) {
                column.leaves.getFirst().addAll(batch.column(index));
                continue;
            }
            FlatVector vector = batch.column(index).flat();
            for (int row = 0; row < batch.size(); row++) {
                column.writer.write(vector, row, 0);
            }
        }
        return column.leaves;
    }

    private Writer field(StructField field, Place around) {
        int element = elements.size();
        Writer writer = field(field.name(), field.type(), FieldRepetitionType.OPTIONAL, around);
        setIds(element, field.type(), FileSet.FIELD_ID, field.metadata());
        return writer;
    }

    /** Gives an element its id, and so the elements, keys and values within it, which follow a repeated group. */
    private void setIds(int element, DataType type, String key, Map<String, String> metadata) {
        String id = metadata.get(key);
        if (id == null) {
            return;
        }
        elements.get(element).setField_id(Integer.parseInt(id));
        if (type instanceof ArrayType array) {
            setIds(element + 2, array.elementType(), key + ".element", metadata);
        } else if (type instanceof MapType map) {
            setIds(element + 2, map.keyType(), key + ".key", metadata);
            setIds(endOf(element + 2), map.valueType(), key + ".value", metadata);
        }
    }

    /** The place after an element and all within it. */
    private int endOf(int element) {
        int end = element + 1;
        for (int child = 0; child < elements.get(element).num_children; child++) {
            end = endOf(end);
        }
        return end;
    }

    private Writer field(String name, DataType type, FieldRepetitionType kind, Place around) {
        Place place = around.enter(name, kind);
        if (place.definition > MAX_LEVEL) {
            throw FileErrors.unsupportedColumn("Parquet", place.column);
        }
        int firstElement = elements.size();
        int firstLeaf = leaves.size();
        Writer content = switch (type) {
            case StructType struct when struct.size() > 0 -> struct(name, struct, place);
            case ArrayType array -> array(name, array, place);
            case MapType map -> map(name, map, place);
            case VariantType _ -> variant(name, place);
            default -> leaf(name, type, place);
        };
        elements.get(firstElement).setRepetition_type(kind);
        int endLeaf = leaves.size();
        return (vector, row, repetition) -> {
            if (vector.isNull(row)) {
                writeAbsent(firstLeaf, endLeaf, around.definition, repetition);
            } else {
                content.write(vector, row, repetition);
            }
        };
    }

    private void writeAbsent(int firstLeaf, int endLeaf, int definition, int repetition) {
        for (int leaf = firstLeaf; leaf < endLeaf; leaf++) {
            leaves.get(leaf).addLevels(definition, repetition);
        }
    }

    private Writer leaf(String name, DataType type, Place place) {
        SchemaElement element = LeafTypes.describe(name, type, times.timestamps());
        if (element == null) {
            throw FileErrors.unsupportedColumn("Parquet", place.column);
        }
        LeafWriter leaf = new LeafWriter(
                element.type, place.path, place.definition, place.repetition, times.conversion(type), scratch);
        elements.add(element);
        leaves.add(leaf);
        return leaf::addValue;
    }

    private Writer struct(String name, StructType type, Place place) {
        elements.add(new SchemaElement(name).setNum_children(type.size()));
        List<Writer> fields = new ArrayList<>();
        for (StructField field : type.fields()) {
            fields.add(field(field, place));
        }
        return (vector, row, repetition) -> {
            for (int i = 0; i < fields.size(); i++) {
                fields.get(i).write(((StructVector) vector).fields().get(i), row, repetition);
            }
        };
    }

    private Writer variant(String name, Place place) {
        elements.add(new SchemaElement(name)
                .setNum_children(2)
                .setLogicalType(LogicalType.VARIANT(
                        new org.apache.parquet.format.VariantType().setSpecification_version((byte) 1))));
        Writer metadata = field("metadata", AtomicType.BINARY, FieldRepetitionType.REQUIRED, place);
        Writer value = field("value", AtomicType.BINARY, FieldRepetitionType.REQUIRED, place);
        return (vector, row, repetition) -> {
            Variant variant = (Variant) Objects.requireNonNull(vector.get(row));
            metadata.write(oneRow(variant.metadata()), 0, repetition);
            value.write(oneRow(variant.value()), 0, repetition);
        };
    }

    private static FlatVector oneRow(Bytes bytes) {
        return new BytesVector(
                AtomicType.BINARY, bytes.data(), new int[] {bytes.start()}, new int[] {bytes.length()}, 1, null);
    }

    private Writer array(String name, ArrayType type, Place place) {
        elements.add(new SchemaElement(name)
                .setNum_children(1)
                .setConverted_type(ConvertedType.LIST)
                .setLogicalType(LogicalType.LIST(new ListType())));
        Place inside = repeatedGroup("list", 1, place);
        int firstLeaf = leaves.size();
        Writer element = field("element", type.elementType(), FieldRepetitionType.OPTIONAL, inside);
        int endLeaf = leaves.size();
        return (vector, row, repetition) -> {
            ArrayVector arrays = (ArrayVector) vector;
            if (arrays.lengths()[row] == 0) {
                writeAbsent(firstLeaf, endLeaf, place.definition, repetition);
            }
            for (int i = 0; i < arrays.lengths()[row]; i++) {
                element.write(arrays.elements(), arrays.starts()[row] + i, i == 0 ? repetition : inside.repetition);
            }
        };
    }

    private Writer map(String name, MapType type, Place place) {
        elements.add(new SchemaElement(name)
                .setNum_children(1)
                .setConverted_type(ConvertedType.MAP)
                .setLogicalType(LogicalType.MAP(new org.apache.parquet.format.MapType())));
        Place inside = repeatedGroup("key_value", 2, place);
        int firstLeaf = leaves.size();
        Writer key = field("key", type.keyType(), FieldRepetitionType.REQUIRED, inside);
        Writer value = field("value", type.valueType(), FieldRepetitionType.OPTIONAL, inside);
        int endLeaf = leaves.size();
        return (vector, row, repetition) -> {
            MapVector maps = (MapVector) vector;
            if (maps.lengths()[row] == 0) {
                writeAbsent(firstLeaf, endLeaf, place.definition, repetition);
            }
            for (int i = 0; i < maps.lengths()[row]; i++) {
                key.write(maps.keys(), maps.starts()[row] + i, i == 0 ? repetition : inside.repetition);
                value.write(maps.values(), maps.starts()[row] + i, i == 0 ? repetition : inside.repetition);
            }
        };
    }

    private Place repeatedGroup(String name, int children, Place place) {
        elements.add(
                new SchemaElement(name).setNum_children(children).setRepetition_type(FieldRepetitionType.REPEATED));
        return place.enter(name, FieldRepetitionType.REPEATED);
    }
}
