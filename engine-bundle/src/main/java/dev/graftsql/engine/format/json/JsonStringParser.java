package dev.graftsql.engine.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the first JSON value of a string as a type, with Spark's options. Any thread may use it. */
public final class JsonStringParser {
    /**
     * The boxed value, as much of it as fitted, and what is wrong with the text, if anything. Blank text has neither.
     *
     * @param problem goes on from "The record" or "Line N of FILE"
     */
    public record Parsed(@Nullable Object value, @Nullable String problem) {}

    private final DataType type;
    private final JsonFactory factory;
    private final JsonValues.Reader reader;
    private final JsonValues.@Nullable Reader element;

    /** For an array of structs, a single object counts as an array of one. {@code keepsSource} is that of {@link JsonValues}. */
    public JsonStringParser(DataType type, FormatOptions options, boolean keepsSource) {
        this.type = type;
        this.factory = JsonSyntax.factory(options);
        JsonValues values = new JsonValues(options, factory, keepsSource);
        this.reader = values.reader(type);
        this.element = type instanceof ArrayType array && array.elementType() instanceof StructType struct
                ? values.reader(struct)
                : null;
    }

    public Parsed parse(Bytes text) {
        try (JsonParser parser = factory.createParser(text.data(), text.start(), text.length())) {
            JsonToken first = parser.nextToken();
            if (first == null) {
                return new Parsed(null, null);
            }
            JsonValues.Reading reading = new JsonValues.Reading(parser, text);
            Object value = first == JsonToken.VALUE_NULL
                    ? reading.mismatch(type)
                    : element != null && first == JsonToken.START_OBJECT
                            ? List.of(element.read(reading))
                            : reader.read(reading);
            return new Parsed(value == JsonValues.MISMATCH ? null : value, reading.problem());
        } catch (JsonProcessingException e) {
            return new Parsed(null, JsonSyntax.describe(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
