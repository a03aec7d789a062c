package dev.graftsql.engine.format.json;

import dev.graftsql.engine.format.field.FieldFormats;
import dev.graftsql.engine.format.field.ScalarPrinters;
import dev.graftsql.engine.format.lines.Printer;
import dev.graftsql.engine.format.lines.Utf8;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Prints the records of a file straight from vectors into bytes, and leaves nested and rare values to the {@link JsonPrinter}. */
final class JsonBytes implements Function<Batch, Printer> {
    private static final byte[] NULL = "null".getBytes(StandardCharsets.US_ASCII);

    private final JsonPrinter plain;
    private final ScalarPrinters scalars;
    private final List<Function<Object, String>> values;

    /** Each key, between a comma and a colon. */
    private final byte[][] keys;

    /** What stands for each ASCII character in a string; empty for the character itself. */
    private final byte[][] escapes = new byte[0x80][];

    private JsonBytes(StructType schema, JsonPrinter plain, ScalarPrinters scalars) {
        this.plain = plain;
        this.scalars = scalars;
        this.values = schema.types().stream().map(plain::printerOf).toList();
        Function<Object, String> strings = plain.printerOf(AtomicType.STRING);
        this.keys = schema.names().stream()
                .map(name -> ("," + strings.apply(Bytes.of(name)) + ":").getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        for (char next = 0; next < escapes.length; next++) {
            String quoted = isEscaped(next) ? strings.apply(Bytes.of(String.valueOf(next))) : "\"\"";
            escapes[next] = quoted.substring(1, quoted.length() - 1).getBytes(StandardCharsets.US_ASCII);
        }
    }

    /** Printers of the rows of batches. */
    static Function<Batch, Printer> rows(StructType schema, FormatOptions options) {
        FieldFormats formats = FieldFormats.exact(options);
        JsonPrinter plain = new JsonPrinter(schema, options, formats);
        return plain.isPretty()
                ? Printer.ofBoxedRows((row, line) -> line.append(plain.print(row)))
                : new JsonBytes(schema, plain, formats.scalars());
    }

    private static boolean isEscaped(int ascii) {
        return ascii < ' ' || ascii == '"' || ascii == '\\';
    }

    @Override
    public Printer apply(Batch batch) {
        Printer[] cells = IntStream.range(0, batch.width())
                .mapToObj(column -> Printer.ofVector(batch.column(column), vector -> cells(vector, column)))
                .toArray(Printer[]::new);
        boolean skipsNulls =
                plain.ignoresNullFields() && batch.columns().stream().anyMatch(Vector::mayHaveNulls);
        return (row, out) -> {
            out.add('{');
            int withoutComma = 1;
            for (int column = 0; column < cells.length; column++) {
                if (!skipsNulls || !batch.column(column).isNull(row)) {
                    out.add(keys[column], withoutComma, keys[column].length - withoutComma);
                    withoutComma = 0;
                    cells[column].print(row, out);
                }
            }
            out.add('}');
        };
    }

    private Printer cells(FlatVector vector, int column) {
        Printer boxed = (row, out) -> out.add(values.get(column).apply(Objects.requireNonNull(vector.get(row))));
        Printer present = vector instanceof BytesVector strings && vector.type() != AtomicType.BINARY
                ? strings(strings, boxed)
                : scalars.of(vector, '"', boxed).orElse(boxed);
        return Printer.withNulls(vector, NULL, present);
    }

    private Printer strings(BytesVector strings, Printer boxed) {
        byte[] data = strings.data();
        return (row, out) -> {
            int from = strings.starts()[row];
            int end = from + strings.lengths()[row];
            int at = from;
            // A byte beyond ASCII is negative, and so stops this loop too.
            while (at < end && !isEscaped(data[at])) {
                at++;
            }
            if (at < end && (plain.isAsciiOnly() || !Utf8.isValid(data, at, end))) {
                boxed.print(row, out);
                return;
            }
            out.add('"');
            for (; at < end; at++) {
                if (data[at] >= 0 && isEscaped(data[at])) {
                    out.add(data, from, at - from);
                    out.add(escapes[data[at]]);
                    from = at + 1;
                }
            }
            out.add(data, from, end - from);
            out.add('"');
        };
    }
}
