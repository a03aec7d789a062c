package dev.graftsql.engine.function.variant;

import static dev.graftsql.type.VariantType.VARIANT;

import dev.graftsql.engine.cast.FromVariant;
import dev.graftsql.engine.cast.ToVariant;
import dev.graftsql.engine.format.json.JsonStringParser;
import dev.graftsql.engine.format.json.JsonVariants;
import dev.graftsql.engine.format.lines.Utf8;
import dev.graftsql.engine.function.json.FormatArguments;
import dev.graftsql.engine.function.json.TapeVariants;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.UnresolvedFunction;
import dev.graftsql.function.Binding;
import dev.graftsql.function.CallSite;
import dev.graftsql.function.Display;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.function.Trait;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.type.TypeSet;
import dev.graftsql.value.Bytes;
import dev.graftsql.variant.Variant;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the functions that make variants, look into them, and describe them. */
public final class VariantFunctions {
    /** The function that {@code v:key} calls. Its last argument is the key, which names the column. */
    public static final String PATH = "$variant_path";

    private static final TypeSet VARIANTS = TypeSet.of(VARIANT).exactly();
    private static final TypeSet TEXT = TypeSet.of(AtomicType.STRING).exactly();

    private VariantFunctions() {}

    public static List<SqlFunction> all() {
        return List.of(
                SqlFunction.scalar("parse_json")
                        .help("The variant that a JSON text stands for.")
                        .example("parse_json('{\"tree\": \"oak\", \"age\": 80}')", "{\"age\":80,\"tree\":\"oak\"}")
                        .takes("json", TEXT)
                        .bind(call -> parse(call, true)),
                SqlFunction.scalar("try_parse_json")
                        .help("Like parse_json, but NULL for text that is not JSON.")
                        .example("try_parse_json('{oak')", "NULL")
                        .takes("json", TEXT)
                        .bind(call -> parse(call, false).orNull()),
                SqlFunction.scalar("to_variant_object")
                        .help(
                                "A struct, array or map as a variant. Structs, and maps with string keys, become objects.")
                        .example("to_variant_object(named_struct('ages', array(80, 95)))", "{\"ages\":[80,95]}")
                        .takes("value", TypeSet.ANY)
                        .bind(VariantFunctions::toObject),
                getter("variant_get")
                        .help(
                                "The part of a variant at a path, cast to the type if one is named; NULL if there is none.")
                        .example("variant_get(parse_json('{\"ages\": [80, 95]}'), '$.ages[1]', 'int')", "95")
                        .bind(call -> get(call, true)),
                getter("try_variant_get")
                        .help("Like variant_get, but NULL where the part cannot be cast.")
                        .example("try_variant_get(parse_json('[\"oak\"]'), '$[0]', 'int')", "NULL")
                        .bind(call -> get(call, false)),
                SqlFunction.scalar(PATH)
                        .help("The part of a variant that is written after a colon, and the name of its column.")
                        .example("parse_json('{\"ages\": [80, 95]}'):ages[1]", "95")
                        .takes("variant", VARIANTS)
                        .takes("path", TEXT)
                        .takes("name", TEXT)
                        .shownAs((_, shown) ->
                                Display.CALL.show("variant_get", shown.subList(0, 2)) + " AS " + shown.get(2))
                        .bind(call -> Binding.expandsTo(
                                call, given -> new UnresolvedFunction("variant_get", given.subList(0, 2)))),
                SqlFunction.scalar("is_variant_null")
                        .help("Whether a variant is JSON's null. It is false for NULL.")
                        .example("is_variant_null(parse_json('null'))", "true")
                        .takes("variant", VARIANTS)
                        .with(Trait.NEVER_NULL, Trait.CANNOT_FAIL)
                        .bind(_ -> Binding.seeingNulls(
                                AtomicType.BOOLEAN,
                                row -> row.get(0) instanceof Variant value && value.kind() == Variant.Kind.NULL)),
                SqlFunction.scalar("schema_of_variant")
                        .help("The structure of a variant, written as a type.")
                        .example("schema_of_variant(parse_json('{\"ages\": [80]}'))", "OBJECT<ages: ARRAY<BIGINT>>")
                        .takes("variant", VARIANTS)
                        .returns(AtomicType.STRING, row -> VariantSchema.of((Variant) row.getPresent(0))),
                SqlFunction.aggregate("schema_of_variant_agg")
                        .help("The structure that fits all the variants.")
                        .example(
                                "SELECT schema_of_variant_agg(parse_json(j)) FROM VALUES ('{\"a\": 1}'), ('{\"b\": true}') t(j)",
                                "OBJECT<a: BIGINT, b: BOOLEAN>")
                        .takes("variant", VARIANTS)
                        .with(Trait.NEVER_NULL, Trait.IGNORES_DUPLICATES)
                        .bind(_ -> Binding.aggregate(AtomicType.STRING, VariantSchema::new)),
                SqlFunction.generator("variant_explode")
                        .help("A row of pos, key and value for each field of an object, or each element of an array.")
                        .example("SELECT key FROM variant_explode(parse_json('{\"oak\": 80}'))", "oak")
                        .takes("input", VARIANTS)
                        .bind(_ -> explode()),
                SqlFunction.generator("variant_explode_outer")
                        .help("Like variant_explode, with one row of NULLs where that gives none.")
                        .example("SELECT pos FROM variant_explode_outer(parse_json('80'))", "NULL")
                        .takes("input", VARIANTS)
                        .with(Trait.OUTER)
                        .bind(_ -> explode()));
    }

    private static SqlFunction.Builder getter(String name) {
        return SqlFunction.scalar(name)
                .takes("variant", VARIANTS)
                .takes("path", TEXT)
                .optional("type", TypeSet.ANY)
                .shownAs((called, shown) -> Display.CALL.show(called, shown.subList(0, 2)));
    }

    private static Binding parse(CallSite call, boolean strict) {
        JsonVariants reader = JsonVariants.standard(call.session().settings());
        Binding binding = new TapeVariants().orElse(VARIANT, row -> {
            Bytes text = row.getBytes(0);
            JsonStringParser.Parsed parsed = reader.parse(text);
            if (strict && parsed.value() == null) {
                throw new GraftException(
                        "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION",
                        "The text '" + Utf8.excerpt(text.data(), text.start(), text.start() + text.length()) + "' "
                                + (parsed.problem() == null ? "has no JSON value." : parsed.problem())
                                + " Use try_parse_json to get NULL instead.");
            }
            return parsed.value();
        });
        return strict ? binding.with(Trait.NULL_ONLY_FROM_NULL) : binding;
    }

    private static Binding toObject(CallSite call) {
        DataType type = call.type(0);
        if (!(type instanceof StructType || type instanceof ArrayType || type instanceof MapType)
                || !ToVariant.allows(type)) {
            throw call.mismatch(
                    "CAST_WITHOUT_SUGGESTION",
                    "It takes a struct, an array or a map with string keys, without times and intervals, not "
                            + type.sql() + ".");
        }
        return Binding.of(VARIANT, row -> ToVariant.of(row.getPresent(0), type)).with(Trait.NULL_ONLY_FROM_NULL);
    }

    private static Binding get(CallSite call, boolean strict) {
        DataType type = call.count() > 2 ? FormatArguments.schema(call, 2) : VARIANT;
        if (!FromVariant.allows(type)) {
            throw call.mismatch("CAST_WITHOUT_SUGGESTION", "A variant cannot be cast to " + type.sql() + ".");
        }
        var cast = new FromVariant(type, strict, call.zone());
        return Binding.batches(type, batch -> cast.convert(find(batch.column(0), batch.column(1))))
                .with(Trait.NULL_IN_NULL_OUT);
    }

    private static List<@Nullable Variant> find(Vector variants, Vector paths) {
        List<@Nullable Variant> found = new ArrayList<>(variants.size());
        VariantPath path = null;
        for (int row = 0; row < variants.size(); row++) {
            if (variants.get(row) instanceof Variant value && paths.get(row) instanceof Bytes text) {
                path = path != null && path.text().equals(text) ? path : VariantPath.parse(text);
                found.add(path.find(value));
            } else {
                found.add(null);
            }
        }
        return found;
    }

    private static Binding explode() {
        StructType columns = StructType.of(
                new StructField("pos", AtomicType.INT, false),
                new StructField("key", AtomicType.STRING),
                new StructField("value", VARIANT, false));
        return Binding.of(new ArrayType(columns, false), row -> {
            Variant value = (Variant) row.getPresent(0);
            List<Bytes> keys = value.keys();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (Variant part : value.parts()) {
                rows.add(Arrays.asList(rows.size(), keys.isEmpty() ? null : keys.get(rows.size()), part.detached()));
            }
            return rows;
        });
    }
}
