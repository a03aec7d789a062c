package dev.graftsql.engine.function.json;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.graftsql.engine.format.json.JsonBytes;
import dev.graftsql.engine.format.json.JsonPrinter;
import dev.graftsql.engine.format.json.JsonVariants;
import dev.graftsql.engine.format.lines.Printer;
import dev.graftsql.engine.function.Shortcuts;
import dev.graftsql.engine.text.TextBuffer;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.function.Kernel;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructType;
import dev.graftsql.type.VariantType;
import dev.graftsql.value.Bytes;
import dev.graftsql.value.MapValue;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.Vector;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What is read from a tape or written from vectors must agree with Jackson. */
class JsonShortcutsTest {
    private static final int TEXTS = Integer.getInteger("graft.rounds", 1500);
    private static final List<String> SCALARS = List.of(
            "1",
            "0",
            "-0",
            "-7",
            "300",
            "12345678901234567890",
            "1.50",
            "-0.0",
            "2e3",
            "1e999",
            "0.00001",
            "123456789.125",
            "true",
            "false",
            "null",
            "\"\"",
            "\"oak\"",
            "\"é😀 and more\"",
            "\"a\\\"\\\\\\/\\n\\u00e9\\ud83d\\ude00\\u001f\"",
            "\"\\ud83d\"",
            "\"2024-03-09\"",
            "\"2024-03-09T01:02:03.456789Z\"",
            "\"NaN\"",
            "\"1\"");
    private static final List<String> KEYS = List.of("\"a\"", "\"a\"", "\"b\"", "\"é\"", "\"ab\"");
    private static final List<String> TYPES = List.of(
            "STRING",
            "BOOLEAN",
            "TINYINT",
            "BIGINT",
            "FLOAT",
            "DOUBLE",
            "DECIMAL(5, 1)",
            "DECIMAL(30, 8)",
            "DATE",
            "TIMESTAMP",
            "TIMESTAMP_NTZ",
            "BINARY");
    private static final String NOISE = "{}[],:\"'\\ \t\u0001 0-.eu";

    private final Random random = new Random(16);

    /** A path that is not constant reaches Jackson, and so does a text with an escape in a key. */
    @Test
    void readsAsJacksonDoes() {
        try (TestSession session = TestPlatform.shared().session()) {
            Shortcuts.declareTexts(
                    session, Stream.generate(this::text).limit(TEXTS).toList());
            for (String path : List.of(
                    "$",
                    "$.a",
                    "$.a.b",
                    "$['é'][1]",
                    "$[0]",
                    "$[1].a",
                    "$[*]",
                    "$.a[*]",
                    "$[*].a",
                    "$[0][*]",
                    "$[*][0]",
                    "$.a[*].b",
                    "$.b[0].a[*]")) {
                Shortcuts.assertConstantChangesNothing(session, path, "get_json_object(t, ?)");
            }
            Shortcuts.assertConstantChangesNothing(session, "a", "json_tuple(t, ?, 'é')");
            String keys = "SELECT t, json_object_keys(@) FROM texts WHERE t LIKE '{\"a\"%'";
            assertEquals(
                    session.rows(keys.replace("@", "concat('{\"\\\\u0061\"', substring(t, 5))")),
                    session.rows(keys.replace("@", "t")));
            for (String type : TYPES) {
                String calls = Stream.of("a ?, b ARRAY<?>, ab STRUCT<a: ?>", "MAP<STRING, ?>")
                        .map(schema -> "from_json(@, '" + schema.replace("?", type) + "')")
                        .collect(Collectors.joining(", "));
                String query = "SELECT t, " + calls + " FROM texts WHERE t LIKE '{\"a\"%'";
                assertEquals(
                        session.rows(query.replace("@", "concat('{\"\\\\u0061\"', substring(t, 5))")),
                        session.rows(query.replace("@", "t")),
                        type);
            }
        }
    }

    @Test
    void makesTheVariantsThatJacksonMakes() {
        var plain = new JsonVariants(FormatOptions.of(Map.of("allowSingleQuotes", "false"), ZoneId.of("UTC")));
        Vector texts = Vector.of(
                AtomicType.STRING, Stream.generate(this::text).limit(4L * TEXTS).toList());
        var left = new AtomicInteger();
        Vector variants = new TapeVariants()
                .orElse(Kernel.of(VariantType.VARIANT, row -> {
                    left.incrementAndGet();
                    return plain.parse(row.getBytes(0)).value();
                }))
                .apply(new Batch(texts.size(), texts));
        for (int row = 0; row < texts.size(); row++) {
            assertEquals(
                    plain.parse(texts.getBytes(row)).value(),
                    variants.get(row),
                    texts.getBytes(row).toString());
        }
        assertTrue(left.get() < texts.size() / 2);
    }

    @Test
    void aTapeTakesOnlyStrictText() {
        assertTrue(scans(" {\"a\": [1, 2.5e-3, \"\\n\", {}], \"é\": null}"));
        Stream.of(
                        "",
                        "1",
                        "[1,]",
                        "{'a':1}",
                        "[01]",
                        "[1 2]",
                        "{\"\\u0061\":1}",
                        "[\"\\x\"]",
                        "[\"a",
                        "[tru]",
                        "[".repeat(99) + "]".repeat(99))
                .forEach(text -> assertFalse(scans(text), text));
    }

    @Test
    void writesAsJacksonDoes() {
        try (TestSession session = TestPlatform.shared().session()) {
            for (String name : TYPES) {
                DataType type = session.graft()
                        .sql("SELECT CAST(NULL AS STRUCT<`\"é`: ?, b: ARRAY<?>, c: MAP<STRING, STRUCT<d: ?>>>)"
                                .replace("?", name))
                        .schema()
                        .field(0)
                        .type();
                for (Map<String, String> given : List.of(
                        Map.<String, String>of(),
                        Map.of("ignoreNullFields", "false", "writeNonAsciiCharacterAsCodePoint", "true"),
                        Map.of("timestampFormat", "d\"M年"))) {
                    writeAlike(type, FormatOptions.of(given, ZoneId.of("America/St_Johns")));
                }
            }
        }
    }

    private void writeAlike(DataType type, FormatOptions options) {
        List<Object> values = Stream.generate(() -> value(type)).limit(200).toList();
        Printer fast = JsonBytes.values(type, options).apply(Vector.of(type, values));
        var plain = new JsonPrinter(type, options);
        for (int row = 0; row < values.size(); row++) {
            var out = new TextBuffer(0);
            fast.print(row, out);
            assertEquals(Bytes.of(plain.print(values.get(row))), new Bytes(out.data(), 0, out.size()));
        }
    }

    private Object value(DataType type) {
        long number = random.nextLong() >> random.nextInt(64);
        return switch (type) {
            case StructType struct ->
                struct.types().stream().map(this::valueOrNull).toList();
            case ArrayType array ->
                Stream.generate(() -> valueOrNull(array.elementType()))
                        .limit(random.nextInt(3))
                        .toList();
            case MapType map ->
                new MapValue(List.of(value(map.keyType())), Collections.singletonList(valueOrNull(map.valueType())));
            case DecimalType decimal ->
                BigDecimal.valueOf(decimal.precision() < 19 ? number % 100_000 : number, decimal.scale());
            case AtomicType.BOOLEAN -> number > 0;
            case AtomicType.BYTE -> (long) (byte) number;
            case AtomicType.DATE -> (long) (int) number;
            case AtomicType.FLOAT -> (double) (number / 100f);
            case AtomicType.DOUBLE -> number / (100.0 * random.nextInt(9));
            case AtomicType.STRING, AtomicType.BINARY -> {
                Bytes text = Bytes.of(Shortcuts.pick(
                        random, 12, "a", "a", "a", "a", "\"", "\\", "/", "\n", "\u001f", "\u007f", "é", "😀"));
                yield text.slice(0, Math.max(0, text.length() - random.nextInt(2)));
            }
            default -> number;
        };
    }

    private @Nullable Object valueOrNull(DataType type) {
        return random.nextInt(5) == 0 ? null : value(type);
    }

    private static boolean scans(String text) {
        Bytes bytes = Bytes.of(text);
        return new JsonTape(bytes.data()).scan(0, bytes.length());
    }

    private String text() {
        String text = json(3);
        int at = random.nextInt(text.length());
        return random.nextInt(4) > 0
                ? text
                : text.substring(0, at)
                        + NOISE.charAt(random.nextInt(NOISE.length()))
                        + text.substring(at + random.nextInt(2));
    }

    private String json(int depth) {
        int kind = depth == 0 ? 2 : random.nextInt(depth == 3 ? 2 : 4);
        if (kind > 1) {
            return pick(SCALARS);
        }
        return Stream.generate(() -> (kind == 0 ? pick(KEYS) + pick(List.of(":", " : ")) : "") + json(depth - 1))
                .limit(random.nextInt(4))
                .collect(Collectors.joining(pick(List.of(",", ",\n ")), kind == 0 ? "{" : "[", kind == 0 ? "}" : "]"));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
