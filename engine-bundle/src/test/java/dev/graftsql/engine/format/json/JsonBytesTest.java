package dev.graftsql.engine.format.json;

import dev.graftsql.engine.format.RandomRows;
import dev.graftsql.engine.format.TestFiles;
import dev.graftsql.engine.format.field.FieldFormats;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonBytesTest {
    @Test
    void printsWhatThePlainPrinterDoes() {
        for (int seed = 0; seed < 150; seed++) {
            Batch batch = new RandomRows(seed).awkward(150);
            StructType schema = new StructType(IntStream.range(0, batch.width())
                    .mapToObj(column -> new StructField(
                            List.of("c", "é\"😀\n").get(column % 2) + column,
                            batch.column(column).type()))
                    .toList());
            FormatOptions options = TestFiles.someOptions(
                    new Random(seed), "ignoreNullFields", "true", "writeNonAsciiCharacterAsCodePoint", "true");
            JsonPrinter plain = new JsonPrinter(schema, options, FieldFormats.exact(options));
            TestFiles.assertPrints(
                    batch,
                    JsonBytes.rows(schema, options).apply(batch),
                    plain::print,
                    "seed " + seed + options.asMap());
        }
    }
}
