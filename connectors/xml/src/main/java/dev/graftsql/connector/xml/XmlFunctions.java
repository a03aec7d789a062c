package dev.graftsql.connector.xml;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.FunctionProvider;
import dev.graftsql.format.FormatCall;
import dev.graftsql.function.Binding;
import dev.graftsql.function.CallSite;
import dev.graftsql.function.Display;
import dev.graftsql.function.Kernel;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.function.Trait;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.type.TypeSet;
import dev.graftsql.type.VariantType;
import dev.graftsql.value.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Declares the functions between XML text and typed values, and gives them with those of XPath. */
@Component
public final class XmlFunctions implements FunctionProvider {
    private static final TypeSet TEXT = new TypeSet("STRING", DataType::isString, List.of());

    /** Spark leaves the schema and the options out of a column's name. */
    private static final Display FIRST_ONLY = (name, shown) -> Display.CALL.show(name, shown.subList(0, 1));

    @Override
    public List<SqlFunction> functions() {
        List<SqlFunction> all = new ArrayList<>(XPathFunctions.all());
        all.add(SqlFunction.scalar("from_xml")
                .help("The struct that an XML element stands for. It takes the options of XML files.")
                .example(
                        "from_xml('<tree age=\"80\"><kind>oak</kind></tree>', '_age INT, kind STRING')",
                        "{\"_age\":80,\"kind\":\"oak\"}")
                .takes("xml", TEXT)
                .takes("schema", TypeSet.ANY)
                .optional("options", TypeSet.ANY)
                .shownAs(FIRST_ONLY)
                .bind(XmlFunctions::fromXml));
        all.add(SqlFunction.scalar("to_xml")
                .help("A struct as an XML element. It takes the options of XML files.")
                .example("to_xml(named_struct('_age', 80))", "<ROW age=\"80\"/>")
                .takes("value", TypeSet.ANY)
                .optional("options", TypeSet.ANY)
                .shownAs(FIRST_ONLY)
                .bind(XmlFunctions::toXml));
        all.add(SqlFunction.scalar("schema_of_xml")
                .help("The type of a constant XML element, as from_xml takes it.")
                .example("schema_of_xml('<tree><age>80</age></tree>')", "STRUCT<age: BIGINT>")
                .takes("xml", TEXT)
                .optional("options", TypeSet.ANY)
                .shownAs(FIRST_ONLY)
                .bind(XmlFunctions::schemaOfXml));
        return all;
    }

    private static Binding fromXml(CallSite call) {
        DataType type = call.schema(1);
        XmlOptions options = parsingOptions(call, 2);
        if (type == VariantType.VARIANT) {
            var variants = new VariantReader(options);
            return parsing(type, (parser, text) -> {
                try {
                    return variants.read(parser.parse(text.toString()));
                } catch (XMLStreamException e) {
                    failIfFast(options, XmlParser.describe(e));
                    return null;
                }
            });
        }
        if (!(type instanceof StructType struct)) {
            throw call.mismatch("INVALID_XML_SCHEMA", "The type must be a struct or VARIANT, not " + type.sql() + ".");
        }
        if (type.exists(part -> part instanceof MapType map && !map.keyType().isString())) {
            throw call.mismatch(
                    "INVALID_XML_MAP_KEY_TYPE",
                    "The keys of a map in XML are strings, unlike those in " + type.sql() + ".");
        }
        int corruptColumn = options.corruptColumn(struct);
        var reader = RecordReader.of(struct, options);
        return parsing(type, (parser, text) -> {
            StructReader.Fields fields;
            try {
                fields = reader.read(parser.parse(text.toString()));
            } catch (XMLStreamException e) {
                fields = new StructReader.Fields(Arrays.asList(new Object[struct.size()]), XmlParser.describe(e));
            }
            if (fields.problem() != null) {
                failIfFast(options, fields.problem());
                if (corruptColumn >= 0) {
                    fields.values().set(corruptColumn, text);
                }
            }
            return fields.values();
        });
    }

    /** Each batch gets a parser of its own, since threads cannot share one. */
    private static Binding parsing(DataType type, BiFunction<XmlParser, Bytes, @Nullable Object> body) {
        Kernel kernel = batch -> {
            var parser = new XmlParser();
            return Kernel.of(type, row -> body.apply(parser, row.getBytes(0))).apply(batch);
        };
        return Binding.batches(type, kernel).with(Trait.NULL_IN_NULL_OUT);
    }

    private static Binding toXml(CallSite call) {
        var options = new XmlOptions(FormatCall.of(call).formatOptions(1));
        if (call.type(0) == AtomicType.NULL) {
            return Binding.of(AtomicType.STRING, _ -> null);
        }
        if (!(call.type(0) instanceof StructType || call.type(0) == VariantType.VARIANT)) {
            throw call.mismatch(
                    "UNEXPECTED_INPUT_TYPE",
                    "The value must be a struct or a variant, not "
                            + call.type(0).sql() + ".");
        }
        var maker = new ElementMaker(call.type(0), options.all.get("rowTag").orElse("ROW"), options, false);
        String end = options.indent.isEmpty() ? "\n" : "";
        return Binding.of(AtomicType.STRING, row -> Markup.of(maker.make(row.getPresent(0)), options.indent, 0) + end);
    }

    private static Binding schemaOfXml(CallSite call) {
        XmlOptions options = parsingOptions(call, 1);
        if (!(call.constant(0) instanceof Bytes sample)) {
            throw call.mismatch("UNEXPECTED_NULL", "The sample cannot be NULL.");
        }
        var inference = new Inference(options, false);
        return Binding.of(AtomicType.STRING, _ -> {
                    try {
                        return Inference.settle(inference.ofRecord(new XmlParser().parse(sample.toString())))
                                .sql();
                    } catch (XMLStreamException e) {
                        failIfFast(options, XmlParser.describe(e));
                        return StructType.of(new StructField(options.corruptColumnName(), AtomicType.STRING))
                                .sql();
                    }
                })
                .with(Trait.NEVER_NULL);
    }

    private static XmlOptions parsingOptions(CallSite call, int index) {
        var options = new XmlOptions(FormatCall.of(call).formatOptions(index));
        if (options.mode == XmlOptions.Mode.DROPMALFORMED) {
            throw new GraftException(
                    "PARSE_MODE_UNSUPPORTED", call.name() + " drops no rows: its mode is PERMISSIVE or FAILFAST.");
        }
        return options;
    }

    private static void failIfFast(XmlOptions options, String problem) {
        if (options.mode == XmlOptions.Mode.FAILFAST) {
            throw new GraftException(
                    "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION", "The XML record is malformed: " + problem);
        }
    }
}
