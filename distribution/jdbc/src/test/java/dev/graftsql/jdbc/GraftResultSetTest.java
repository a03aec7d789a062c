package dev.graftsql.jdbc;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.graftsql.JavaValues;
import dev.graftsql.Row;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class GraftResultSetTest {
    private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");

    /** One row of the given Java values, in columns named c1, c2 and so on. */
    private static ResultSet row(@Nullable Object... values) throws SQLException {
        List<StructField> fields = new ArrayList<>();
        List<@Nullable Object> boxed = new ArrayList<>();
        for (Object value : values) {
            fields.add(new StructField("c" + (fields.size() + 1), JavaValues.typeOf(value)));
            boxed.add(JavaValues.toEngine(value, fields.getLast().type()));
        }
        ResultSet rows = new GraftResultSet(null, RowCursor.of(new StructType(fields), List.of(boxed), TOKYO));
        assertTrue(rows.isBeforeFirst());
        assertTrue(rows.next());
        return rows;
    }

    private static String state(Executable call) {
        return assertThrows(SQLException.class, call).getSQLState();
    }

    @Test
    void numbersConvertWhereTheyFit() throws SQLException {
        ResultSet rows = row(300, new BigDecimal("-12.90"), 0.1f, " 42 ", 1e19, Double.NaN);
        assertEquals(300, rows.getObject("C1"));
        assertEquals(300L, rows.getObject(1, Long.class));
        assertEquals(-12, rows.getInt(2));
        assertEquals("-12.90", rows.getString(2));
        assertEquals(new BigDecimal("0.1"), rows.getBigDecimal(3));
        assertEquals(42, rows.getShort(4));
        assertEquals("22003", state(() -> rows.getByte(1)));
        assertEquals("22003", state(() -> rows.getLong(5)));
        assertEquals("22018", state(() -> rows.getLong(6)));
    }

    @Test
    void aDateIsNotReadAsItsDayNumber() throws SQLException {
        ResultSet rows = row(LocalDate.of(2024, 2, 29));
        assertEquals(Date.valueOf("2024-02-29"), rows.getObject(1));
        assertEquals("22018", state(() -> rows.getInt(1)));
    }

    @Test
    void instantsAndWallClocksMeetInTheSessionZone() throws SQLException {
        Instant instant = Instant.parse("2024-01-01T20:00:00.000001Z");
        ResultSet rows = row(instant, LocalDateTime.of(2024, 1, 2, 5, 0));
        assertEquals("2024-01-02 05:00:00.000001", rows.getString(1));
        assertEquals(Timestamp.from(instant), rows.getTimestamp(1));
        assertEquals(LocalDate.of(2024, 1, 2), rows.getObject(1, LocalDate.class));
        assertEquals(Timestamp.from(Instant.parse("2024-01-01T20:00:00Z")), rows.getTimestamp(2));
        assertEquals(
                Instant.parse("2024-01-01T20:00:00Z"),
                rows.getTimestamp(2, Calendar.getInstance(TimeZone.getTimeZone("America/Lima")))
                        .toInstant());
    }

    @Test
    void nullIsReported() throws SQLException {
        ResultSet rows = row(null, 0);
        assertEquals(0, rows.getInt(1));
        assertTrue(rows.wasNull());
        assertNull(rows.getString(1));
        assertEquals(0, rows.getInt(2));
        assertFalse(rows.wasNull());
    }

    @Test
    void nestedValuesComeAsArraysStructsAndMaps() throws SQLException {
        Row point = new Row(StructType.of(new StructField("x", AtomicType.INT)), List.of(5));
        ResultSet rows = row(Arrays.asList(1, null, 3), point, Map.of("k", 1L));
        assertArrayEquals(
                new Integer[] {1, null, 3}, (Integer[]) rows.getArray(1).getArray());
        assertArrayEquals(new Object[] {5}, ((Struct) rows.getObject(2)).getAttributes());
        assertEquals(point, rows.getObject(2, Row.class));
        assertEquals(Map.of("k", 1L), rows.getObject(3));
        assertEquals("array<int>", rows.getMetaData().getColumnTypeName(1));
        ResultSet elements = rows.getArray(1).getResultSet(3, 5);
        assertTrue(elements.next());
        assertEquals(List.of(3, 3), List.of(elements.getInt("INDEX"), elements.getInt("VALUE")));
        assertFalse(elements.next());
    }

    @Test
    void misuseIsRefusedByName() throws SQLException {
        ResultSet rows = row(1);
        assertEquals("07009", state(() -> rows.getInt(2)));
        assertEquals("42703", state(() -> rows.getInt("missing")));
        assertThrows(SQLFeatureNotSupportedException.class, rows::previous);
        assertThrows(SQLFeatureNotSupportedException.class, () -> rows.updateInt("c1", 2));
        assertFalse(rows.next());
        assertTrue(rows.isAfterLast());
        assertEquals("24000", state(() -> rows.getInt(1)));
        rows.close();
        assertEquals("55000", state(rows::next));
    }

    @Test
    void parametersTakeTheTypeThatIsAskedFor() throws SQLException {
        assertEquals(12L, Parameters.convert("12", Types.BIGINT));
        assertEquals("2024-02-29", Parameters.convert(Date.valueOf("2024-02-29"), Types.VARCHAR));
        assertEquals("22018", state(() -> Parameters.convert("twelve", Types.INTEGER)));
    }

    @Test
    void typeInfoIsOrderedByCode() throws SQLException {
        Map<String, Integer> codes = new LinkedHashMap<>();
        for (ResultSet types = TypeInfo.list(); types.next(); ) {
            codes.put(types.getString("TYPE_NAME"), types.getInt("DATA_TYPE"));
        }
        assertEquals(Types.DECIMAL, codes.get("decimal"));
        assertEquals(codes.values().stream().sorted().toList(), List.copyOf(codes.values()));
    }
}
