package dev.graftsql.connector.avro;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.FunctionProvider;
import dev.graftsql.format.FormatCall;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.function.Binding;
import dev.graftsql.function.CallSite;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.function.Trait;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructType;
import dev.graftsql.type.TypeSet;
import dev.graftsql.value.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** The functions between typed values and their Avro bytes, which have no header. */
@Component
public final class AvroFunctions implements FunctionProvider {
    @Override
    public List<SqlFunction> functions() {
        return List.of(
                SqlFunction.scalar("from_avro")
                        .help(
                                "The value that Avro bytes hold under a schema. The option mode is FAILFAST or PERMISSIVE.")
                        .example("from_avro(X'54', '\"int\"')", "42")
                        .takes("child", TypeSet.ANY)
                        .takes("jsonFormatSchema", TypeSet.ANY)
                        .optional("options", TypeSet.ANY)
                        .bind(AvroFunctions::fromAvro),
                SqlFunction.scalar("to_avro")
                        .help("A value as Avro bytes, under the given schema or else that of its type.")
                        .example("hex(to_avro(42))", "54")
                        .takes("child", TypeSet.ANY)
                        .optional("jsonFormatSchema", TypeSet.ANY)
                        .bind(AvroFunctions::toAvro),
                SqlFunction.scalar("schema_of_avro")
                        .help("The SQL type of a constant Avro schema.")
                        .example("schema_of_avro('{\"type\": \"array\", \"items\": \"long\"}')", "ARRAY<BIGINT>")
                        .takes("jsonFormatSchema", TypeSet.ANY)
                        .optional("options", TypeSet.ANY)
                        .bind(AvroFunctions::schemaOfAvro));
    }

    private static Binding fromAvro(CallSite call) {
        if (call.type(0) != AtomicType.BINARY && call.type(0) != AtomicType.NULL) {
            throw call.mismatch(
                    "UNEXPECTED_INPUT_TYPE",
                    "The value must be BINARY, not " + call.type(0).sql() + ".");
        }
        AvroType written = requiredSchema(call, 1);
        FormatOptions options = options(call, 2);
        AvroType read = AvroFormat.givenSchema(options).map(SchemaParser::parse).orElse(written);
        boolean permissive = isPermissive(call, options);
        DataType type = typeOf(read, options, permissive);
        Decoders.Decoder decoder = new Decoders(FieldMatching.of(options), Rebase.asked(options, "InRead"))
                .of(written, read, type, "the value");
        return Binding.seeingNulls(type, row -> {
            if (row.isNull(0)) {
                return null;
            }
            try {
                var in = new Input(row.getBytes(0));
                Object value = decoder.read(in);
                if (in.remaining() > 0) {
                    throw new Malformed("bytes are left after the value");
                }
                return value;
            } catch (Malformed e) {
                if (!permissive) {
                    throw new GraftException(
                            "MALFORMED_AVRO_MESSAGE",
                            "The bytes do not fit the Avro schema: " + e.getMessage()
                                    + ". With the mode PERMISSIVE they are read as NULL.",
                            e);
                }
                return type instanceof StructType struct ? Arrays.asList(new Object[struct.size()]) : null;
            }
        });
    }

    private static Binding toAvro(CallSite call) {
        FormatOptions options = options(call, 2);
        AvroType schema = schema(call, 1)
                .orElseGet(() -> SchemaParser.parse(Json.print(new SchemaMaker(options)
                        .of(call.type(0), call.arguments().getFirst().nullable(), "topLevelRecord", ""))));
        Encoders.Encoder encoder = new Encoders(FieldMatching.of(options), Rebase.asked(options, "InWrite"))
                .of(call.type(0), schema, "the value");
        return Binding.seeingNulls(AtomicType.BINARY, row -> {
            if (row.isNull(0)) {
                return null;
            }
            var out = Encoders.newOutput();
            encoder.write(out, row.getPresent(0));
            return out.bytes();
        });
    }

    private static Binding schemaOfAvro(CallSite call) {
        FormatOptions options = options(call, 1);
        AvroType schema =
                AvroFormat.givenSchema(options).map(SchemaParser::parse).orElse(requiredSchema(call, 0));
        Bytes type =
                Bytes.of(typeOf(schema, options, isPermissive(call, options)).sql());
        return Binding.seeingNulls(AtomicType.STRING, _ -> type).with(Trait.NEVER_NULL);
    }

    private static DataType typeOf(AvroType schema, FormatOptions options, boolean permissive) {
        DataType type = SqlTypes.of(schema, options);
        return permissive ? type.asNullable() : type;
    }

    private static FormatOptions options(CallSite call, int index) {
        if (index >= call.count()
                || call.type(index) == AtomicType.NULL
                || (call.type(index) instanceof MapType map && map.keyType() == AtomicType.NULL)) {
            return FormatCall.of(call).formatOptions(call.count());
        }
        if (!(call.type(index) instanceof MapType)) {
            throw call.mismatch("TYPE_CHECK_FAILURE_WITH_HINT", "The options must be a constant map of strings.");
        }
        return FormatCall.of(call).formatOptions(index);
    }

    private static boolean isPermissive(CallSite call, FormatOptions options) {
        String mode = options.get("mode").orElse("FAILFAST");
        if (!mode.matches("(?i)FAILFAST|PERMISSIVE")) {
            throw new GraftException(
                    "PARSE_MODE_UNSUPPORTED",
                    "The mode of " + call.name() + " is FAILFAST or PERMISSIVE, not " + mode + ".");
        }
        return mode.equalsIgnoreCase("PERMISSIVE");
    }

    private static AvroType requiredSchema(CallSite call, int index) {
        return schema(call, index).orElseThrow(() -> call.mismatch("UNEXPECTED_NULL", "The schema cannot be NULL."));
    }

    private static Optional<AvroType> schema(CallSite call, int index) {
        if (index >= call.count() || call.type(index) == AtomicType.NULL) {
            return Optional.empty();
        }
        if (!call.type(index).isString()) {
            throw call.mismatch("TYPE_CHECK_FAILURE_WITH_HINT", "The schema must be a constant string of JSON.");
        }
        return Optional.ofNullable(call.constant(index)).map(json -> SchemaParser.parse(json.toString()));
    }
}
