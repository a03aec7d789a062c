package dev.graftsql.engine.format.csv;

import dev.graftsql.engine.format.RandomRows;
import dev.graftsql.engine.format.TestFiles;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CsvBytesTest {
    @Test
    void printsWhatThePlainPrinterDoes() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            Batch batch = new RandomRows(seed).awkward(150);
            StructType schema = new StructType(IntStream.range(0, batch.width())
                    .mapToObj(column -> new StructField(
                            List.of("name", "A7", "2024").get(Math.max(0, random.nextInt(8) - 5)),
                            batch.column(column).type()))
                    .toList());
            FormatOptions options = TestFiles.someOptions(
                    random,
                    "sep",
                    List.of("|", "\t", " ", ".", "é").get(seed % 5),
                    "quote",
                    "'",
                    "escape",
                    "/",
                    "comment",
                    "~",
                    "nullValue",
                    "∅",
                    "escapeQuotes",
                    "false",
                    "lineSep",
                    "$",
                    "emptyValue",
                    "none");
            CsvPrinter plain = CsvPrinter.forFiles(schema, options);
            TestFiles.assertPrints(batch, plain.rows().apply(batch), plain::print, "seed " + seed + options.asMap());
        }
    }
}
