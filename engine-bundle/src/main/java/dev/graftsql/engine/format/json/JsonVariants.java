package dev.graftsql.engine.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.setting.Setting;
import dev.graftsql.setting.Settings;
import dev.graftsql.type.DecimalType;
import dev.graftsql.value.Bytes;
import dev.graftsql.variant.Variant;
import dev.graftsql.variant.VariantBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON as variants. A number without an exponent stays exact if it has at most 38 digits. Any thread may use it. */
public final class JsonVariants implements JsonValues.Reader {
    public static final Setting<Boolean> DUPLICATE_KEYS = Setting.ofBoolean(
            "spark.sql.variant.allowDuplicateKeys",
            false,
            "Whether JSON that is read as a variant may have a key twice in an object. The last one counts.");

    private final JsonFactory factory;
    private final boolean lastKeyWins;

    /** With the options of JSON files. */
    public JsonVariants(FormatOptions options) {
        this(
                JsonSyntax.factory(options),
                options.setting(DUPLICATE_KEYS.key()).map(DUPLICATE_KEYS::parse).orElse(false));
    }

    private JsonVariants(JsonFactory factory, boolean lastKeyWins) {
        this.factory = factory;
        this.lastKeyWins = lastKeyWins;
    }

    /** For standard JSON alone, within the limits of a variant. */
    public static JsonVariants standard(Settings settings) {
        JsonFactory factory = JsonSyntax.factory(FormatOptions.of(
                Map.of("allowSingleQuotes", "false", "allowNonNumericNumbers", "false"), ZoneOffset.UTC));
        factory.setStreamReadConstraints(StreamReadConstraints.builder()
                .maxNestingDepth(Variant.MAX_DEPTH)
                .maxStringLength(Integer.MAX_VALUE)
                .build());
        return new JsonVariants(factory, settings.get(DUPLICATE_KEYS));
    }

    /** Reads all of the text as one value. */
    public JsonStringParser.Parsed parse(Bytes text) {
        try (JsonParser parser = factory.createParser(text.data(), text.start(), text.length())) {
            if (parser.nextToken() == null) {
                return new JsonStringParser.Parsed(null, null);
            }
            Variant value = read(parser);
            return parser.nextToken() == null
                    ? new JsonStringParser.Parsed(value, null)
                    : new JsonStringParser.Parsed(null, "has more than one JSON value.");
        } catch (JsonProcessingException e) {
            return new JsonStringParser.Parsed(null, JsonSyntax.describe(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Object read(JsonValues.Reading reading) throws IOException {
        return read(reading.parser);
    }

    /** JSON's null is a variant too. */
    @Override
    public @Nullable Object readNullable(JsonValues.Reading reading) throws IOException {
        return read(reading.parser);
    }

    private Variant read(JsonParser parser) throws IOException {
        var builder = new VariantBuilder(lastKeyWins);
        try {
            for (int depth = append(parser, builder); depth > 0; depth += append(parser, builder)) {
                parser.nextToken();
            }
        } catch (GraftException e) {
            if (e.condition().equals("VARIANT_DUPLICATE_KEY")) {
                throw new JsonParseException(parser, e.getMessage(), e);
            }
            throw e;
        }
        return builder.build();
    }

    /** Appends the current token, and returns how the depth changes. */
    private static int append(JsonParser parser, VariantBuilder builder) throws IOException {
        JsonToken token = parser.currentToken();
        switch (token) {
            case START_OBJECT -> builder.beginObject();
            case START_ARRAY -> builder.beginArray();
            case END_OBJECT, END_ARRAY -> builder.end();
            case FIELD_NAME -> builder.key(Bytes.of(parser.currentName()));
            case VALUE_STRING -> builder.appendString(Bytes.of(parser.getText()));
            case VALUE_TRUE, VALUE_FALSE -> builder.appendBoolean(token == JsonToken.VALUE_TRUE);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> appendNumber(parser, builder);
            default -> builder.appendNull();
        }
        return token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
    }

    private static void appendNumber(JsonParser parser, VariantBuilder builder) throws IOException {
        if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            builder.appendLong(parser.getLongValue());
            return;
        }
        String text = parser.getText();
        if (parser.isNaN()) {
            builder.appendDouble(parser.getDoubleValue());
        } else {
            appendNumeral(text, builder);
        }
    }

    /** Appends a number that is no long. */
    public static void appendNumeral(String text, VariantBuilder builder) {
        if (text.indexOf('e') < 0 && text.indexOf('E') < 0) {
            var exact = new BigDecimal(text);
            if (Math.max(exact.precision(), exact.scale()) <= DecimalType.MAX_PRECISION) {
                builder.appendDecimal(exact);
                return;
            }
        }
        builder.appendDouble(Double.parseDouble(text));
    }
}
