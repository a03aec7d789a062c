package dev.graftsql.connector.jdbc;

import dev.graftsql.type.DecimalType;

/**
 * A column's type, as its database tells it.
 *
 * @param code one of {@code java.sql.Types}
 */
record RemoteType(String name, int code, int precision, int scale) {
    RemoteType(String name, int code) {
        this(name, code, 0, 0);
    }

    /** As in Spark, a number without a precision has 20 digits before the point and 18 after it. */
    DecimalType asDecimal() {
        if (precision <= 0) {
            return new DecimalType(DecimalType.MAX_PRECISION, 18);
        }
        // PostgreSQL's driver gives a negative scale as a large one.
        if (scale < 0 || scale > 1000) {
            return new DecimalType(DecimalType.MAX_PRECISION, 0);
        }
        int digits = Math.min(Math.max(precision, scale), DecimalType.MAX_PRECISION);
        return new DecimalType(digits, Math.min(scale, Math.max(0, digits - Math.max(0, precision - scale))));
    }
}
