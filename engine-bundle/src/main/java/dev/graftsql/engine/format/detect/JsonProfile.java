package dev.graftsql.engine.format.detect;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.graftsql.engine.format.json.FlatObject;
import dev.graftsql.engine.format.json.JsonSyntax;
import dev.graftsql.engine.format.lines.Utf8;
import dev.graftsql.engine.format.spelling.NumberProfile;
import dev.graftsql.engine.format.spelling.TemporalProfile;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that has been seen at one place in some JSON. Values of different kinds make it text, which loses none of them. */
final class JsonProfile {
    private static final int BOOLEANS = 1;
    private static final int NUMBERS = 2;
    private static final int STRINGS = 4;
    private static final int ARRAYS = 8;
    private static final int OBJECTS = 16;
    /** Strings such as "NaN", which is how JSON holds those numbers. */
    private static final int NON_FINITE = 32;

    /** Nested objects with more keys than this use them as data, and are kept as JSON text. */
    private static final int MOST_NESTED_KEYS = 1000;

    private final int mostKeys;
    private final NumberProfile numbers = new NumberProfile('.');
    private final TemporalProfile dates = new TemporalProfile();
    private final Map<String, JsonProfile> fields = new LinkedHashMap<>();
    private @Nullable JsonProfile element;
    private int kinds;

    private JsonProfile(int mostKeys) {
        this.mostKeys = mostKeys;
    }

    static JsonProfile ofRecords() {
        return new JsonProfile(JsonSyntax.MAX_KEYS);
    }

    /** Takes in the value at the parser's current token. */
    void add(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            kinds |= OBJECTS;
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                parser.nextToken();
                field(key).add(parser);
            }
        } else if (token == JsonToken.START_ARRAY) {
            kinds |= ARRAYS;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                element().add(parser);
            }
        } else if (token.isBoolean()) {
            kinds |= BOOLEANS;
        } else if (token.isNumeric()) {
            byte[] text = parser.getText().getBytes(StandardCharsets.UTF_8);
            addNumber(text, 0, text.length);
        } else if (token == JsonToken.VALUE_STRING && ((kinds & STRINGS) == 0 || dates.isPossible())) {
            byte[] text = parser.getText().getBytes(StandardCharsets.UTF_8);
            addString(text, 0, text.length);
        }
    }

    void add(FlatObject object, byte[] data) {
        for (int member = 0; member < object.count(); member++) {
            JsonProfile field = field(object.keys().get(object.keyNumber(member)));
            switch (object.kind(member)) {
                case STRING -> field.addString(data, object.start(member), object.end(member));
                case NUMBER -> field.addNumber(data, object.start(member), object.end(member));
                case BOOLEAN -> field.kinds |= BOOLEANS;
                case NULL -> {}
            }
        }
    }

    /** The profile of a key of the objects here. */
    private JsonProfile field(String key) {
        kinds |= OBJECTS;
        JsonProfile known = fields.get(key);
        if (known == null) {
            known = new JsonProfile(MOST_NESTED_KEYS);
            if (fields.size() <= mostKeys) {
                fields.put(key, known);
            }
        }
        return known;
    }

    private JsonProfile element() {
        if (element == null) {
            element = new JsonProfile(MOST_NESTED_KEYS);
        }
        return element;
    }

    private void addNumber(byte[] data, int start, int end) {
        kinds |= NUMBERS;
        numbers.add(data, start, end);
    }

    private void addString(byte[] data, int start, int end) {
        boolean maybeNumber = (kinds & STRINGS) == 0 && end - start <= "-Infinity".length();
        if (maybeNumber && Utf8.decode(data, start, end).matches("NaN|-?Infinity")) {
            kinds |= NON_FINITE;
            numbers.addNonFinite();
        } else {
            kinds |= STRINGS;
        }
        dates.add(data, start, end);
    }

    void merge(JsonProfile other) {
        kinds |= other.kinds;
        numbers.merge(other.numbers);
        dates.merge(other.dates);
        other.fields.forEach((key, field) -> field(key).merge(field));
        if (other.element != null) {
            element().merge(other.element);
        }
    }

    /** Whether every value was an object, whose keys can be columns. */
    boolean isObjects() {
        return (kinds & ~OBJECTS) == 0;
    }

    boolean hasObjects() {
        return (kinds & OBJECTS) != 0;
    }

    boolean hasTooManyKeys() {
        return fields.size() > mostKeys;
    }

    /** The type, whose fields are named by their keys. Without {@code typed}, every scalar is a string. */
    DataType type(boolean typed) {
        if (kinds == OBJECTS && !fields.isEmpty() && !hasTooManyKeys()) {
            return new StructType(fields.entrySet().stream()
                    .map(field ->
                            new StructField(field.getKey(), field.getValue().type(typed)))
                    .toList());
        }
        if (kinds == ARRAYS) {
            return new ArrayType(element == null ? AtomicType.STRING : element.type(typed));
        }
        if (typed && (kinds & ~NON_FINITE) == NUMBERS && numbers.isPossible()) {
            return numbers.type(true);
        }
        return !typed
                ? AtomicType.STRING
                : kinds == BOOLEANS
                        ? AtomicType.BOOLEAN
                        : kinds == STRINGS && dates.isIso() ? dates.type() : AtomicType.STRING;
    }
}
