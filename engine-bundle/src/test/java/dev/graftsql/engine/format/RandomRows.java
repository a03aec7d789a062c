package dev.graftsql.engine.format;

import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DayTimeIntervalType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.type.YearMonthIntervalType;
import dev.graftsql.value.Bytes;
import dev.graftsql.value.MapValue;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Seeded types and values, with the extremes and awkward texts that break formats. */
public final class RandomRows {
    public static final List<DataType> FLAT_TYPES = List.of(
            AtomicType.BOOLEAN,
            AtomicType.BYTE,
            AtomicType.SHORT,
            AtomicType.INT,
            AtomicType.LONG,
            AtomicType.FLOAT,
            AtomicType.DOUBLE,
            AtomicType.STRING,
            AtomicType.BINARY,
            AtomicType.DATE,
            AtomicType.TIMESTAMP,
            AtomicType.TIMESTAMP_NTZ,
            new DecimalType(7, 2),
            new DecimalType(18, 18),
            new DecimalType(38, 6),
            YearMonthIntervalType.YEAR_TO_MONTH,
            DayTimeIntervalType.DAY_TO_SECOND);

    private static final List<String> PIECES = List.of(
            "a", "word", " ", ",", ";", "|", "\t", "\"", "\"\"", "\\", "\n", "\r\n", "é", "😀", "#", "'", "=", "\u0001",
            "null");
    private static final List<String> LOOKALIKES = List.of(
            "",
            "12",
            "1.5",
            "true",
            "False",
            "NaN",
            "Infinity",
            "Total",
            "grand total",
            "2024-01-02",
            "Jan 2 2024",
            "x",
            "A1",
            "USD 5",
            " ",
            "\u3000",
            "\u2003",
            "\u1680",
            "\uFEFF",
            "\u00A0",
            "\u001F",
            "\u007F",
            "\0",
            "日本",
            "/",
            "~",
            "$",
            "words of a longer text");
    private static final List<Double> SPECIAL =
            List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.0, 0.0, 1.0);

    private final Random random;

    public RandomRows(long seed) {
        random = new Random(seed);
    }

    public static StructType schema(List<DataType> types) {
        return new StructType(IntStream.range(0, types.size())
                .mapToObj(i -> new StructField("c" + i, types.get(i)))
                .toList());
    }

    public DataType nestedType(int depth) {
        return switch (depth == 0 ? 3 : random.nextInt(4)) {
            case 0 -> new ArrayType(nestedType(depth - 1));
            case 1 -> new MapType(random.nextBoolean() ? AtomicType.STRING : AtomicType.INT, nestedType(depth - 1));
            case 2 -> schema(List.of(nestedType(depth - 1), nestedType(depth - 1)));
            default -> FLAT_TYPES.get(random.nextInt(FLAT_TYPES.size()));
        };
    }

    /** Each column has its own share of NULLs, and either few distinct values or many. */
    public List<List<@Nullable Object>> rows(StructType schema, int count) {
        List<List<@Nullable Object>> rows = Stream.<List<@Nullable Object>>generate(ArrayList::new)
                .limit(count)
                .toList();
        for (DataType type : schema.types()) {
            double nulls = List.of(0.0, 0.0, 0.002, 0.05, 0.6).get(random.nextInt(5));
            List<Object> pool = random.nextBoolean()
                    ? List.of()
                    : Stream.generate(() -> value(type))
                            .limit(1 + random.nextInt(1 << random.nextInt(11)))
                            .toList();
            int run = random.nextBoolean() ? 1 : 1 + random.nextInt(100);
            Object value = null;
            for (int row = 0; row < count; row++) {
                if (row % run == 0) {
                    value = random.nextDouble() < nulls
                            ? null
                            : pool.isEmpty() ? value(type) : pool.get(random.nextInt(pool.size()));
                }
                rows.get(row).add(value);
            }
        }
        return rows;
    }

    /** The same rows with each column in a random encoding: flat, a dictionary, or gathered from one. */
    public Batch encoded(StructType schema, List<List<@Nullable Object>> rows) {
        List<Vector> columns = new ArrayList<>();
        for (int index = 0; index < schema.size(); index++) {
            int column = index;
            List<@Nullable Object> values = new ArrayList<>();
            rows.forEach(row -> values.add(row.get(column)));
            int encoding = random.nextInt(3);
            List<@Nullable Object> entries = encoding == 0
                    ? values
                    : values.reversed().stream().distinct().toList();
            Map<@Nullable Object, Integer> ids = new HashMap<>();
            IntStream.range(0, entries.size()).forEach(id -> ids.put(entries.get(id), id));
            FlatVector flat = Vector.of(schema.field(column).type(), entries);
            Vector view = flat.select(values.stream().mapToInt(ids::get).toArray(), values.size());
            columns.add(encoding == 0 ? flat : encoding == 1 ? view : view.flat());
        }
        return new Batch(rows.size(), columns);
    }

    /** Rows of the flat types and of a few more, in which some values are at the edge of what prints plainly. */
    public Batch awkward(int count) {
        List<DataType> types = new ArrayList<>(FLAT_TYPES);
        types.addAll(List.of(AtomicType.STRING, new DecimalType(9, 0), new DecimalType(12, 7), nestedType(2)));
        Collections.shuffle(types, random);
        StructType schema = schema(types.subList(0, random.nextBoolean() ? types.size() : 1 + random.nextInt(3)));
        List<List<@Nullable Object>> rows = rows(schema, count);
        for (List<@Nullable Object> row : rows) {
            for (int column = 0; column < schema.size() && random.nextInt(10) > 0; column++) {
                row.set(
                        column,
                        random.nextInt(3) == 0 ? edge(schema.field(column).type()) : row.get(column));
            }
        }
        return encoded(schema, rows);
    }

    private @Nullable Object edge(DataType type) {
        long power = BigInteger.TEN.pow(random.nextInt(19)).longValue() - random.nextInt(2);
        return switch (type) {
            case AtomicType.STRING ->
                Bytes.of(random.ints(1 + random.nextInt(2), 0, LOOKALIKES.size())
                        .mapToObj(LOOKALIKES::get)
                        .collect(Collectors.joining()));
            case AtomicType.LONG -> random.nextBoolean() ? power : -power;
            case AtomicType.DATE -> edgeDay();
            case AtomicType.TIMESTAMP, AtomicType.TIMESTAMP_NTZ ->
                edgeDay() * 86_400_000_000L
                        + random.nextLong(-86_400, 86_400) * (random.nextBoolean() ? 1000 : 1_000_000);
            case DecimalType decimal
            when power < Math.pow(10, decimal.precision()) ->
                BigDecimal.valueOf(random.nextBoolean() ? power : -power, decimal.scale());
            default -> null;
        };
    }

    /** Near the first and last days that have a year of four digits, or near 1970. */
    private long edgeDay() {
        return List.of(-719_162L, 2_932_896L, 0L).get(random.nextInt(3)) + random.nextInt(-2, 3);
    }

    private Object value(DataType type) {
        return switch (type) {
            case AtomicType.BOOLEAN -> random.nextBoolean();
            case AtomicType.BYTE -> integer(8);
            case AtomicType.SHORT -> integer(16);
            case AtomicType.INT -> integer(32);
            case AtomicType.LONG -> integer(64);
            case AtomicType.FLOAT -> (double) (float) real();
            case AtomicType.DOUBLE -> real();
            case AtomicType.DATE -> random.nextLong(-700_000, 2_900_000);
            case AtomicType.TIMESTAMP, AtomicType.TIMESTAMP_NTZ ->
                random.nextLong(-60_000_000_000_000_000L, 250_000_000_000_000_000L);
            case YearMonthIntervalType _ -> integer(30);
            case DayTimeIntervalType _ -> integer(60);
            case DecimalType decimal -> decimal(decimal);
            case ArrayType array -> nullableValues(Collections.nCopies(random.nextInt(4), array.elementType()));
            case StructType struct -> nullableValues(struct.types());
            case MapType map -> {
                List<Object> keys = Stream.generate(() -> value(map.keyType()))
                        .limit(random.nextInt(3))
                        .distinct()
                        .toList();
                yield new MapValue(keys, nullableValues(Collections.nCopies(keys.size(), map.valueType())));
            }
            default ->
                Bytes.of(random.ints(random.nextInt(5), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining()));
        };
    }

    private List<@Nullable Object> nullableValues(List<DataType> types) {
        List<@Nullable Object> values = new ArrayList<>();
        types.forEach(type -> values.add(random.nextInt(5) == 0 ? null : value(type)));
        return values;
    }

    private long integer(int bits) {
        long value = random.nextInt(20) > 0
                ? random.nextLong() >> random.nextInt(Long.SIZE - bits + 1)
                : random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE;
        return value >> (Long.SIZE - bits);
    }

    private double real() {
        return random.nextInt(50) == 0
                ? SPECIAL.get(random.nextInt(SPECIAL.size()))
                : random.nextGaussian() * Math.pow(10, random.nextInt(-20, 20));
    }

    private BigDecimal decimal(DecimalType type) {
        BigInteger digits = new BigInteger(1 + random.nextInt(130), random).mod(BigInteger.TEN.pow(type.precision()));
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
    }
}
