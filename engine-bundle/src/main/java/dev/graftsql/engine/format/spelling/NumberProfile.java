package dev.graftsql.engine.format.spelling;

import dev.graftsql.engine.format.lines.Utf8;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.value.Bytes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the numbers of a column look like if they are written with one decimal mark, and whether they all are numbers then. */
public final class NumberProfile {
    private static final int LONGEST_NUMBER = 400;
    private static final int EXACT_DOUBLE_DIGITS = 15;
    /** A longer integer after a plus sign is a telephone number. */
    private static final int LONGEST_SIGNED_INTEGER = 6;
    /** More places than this are the noise of a double and not a fixed scale. */
    private static final int LARGEST_FIXED_SCALE = 6;

    private static final Pattern NON_FINITE = Pattern.compile("NaN|-?Inf(inity)?");
    private static final Pattern ADDRESS =
            Pattern.compile("(\\d\\d?|1\\d\\d|2[0-4]\\d|25[0-5])(\\.(1\\d\\d|2[0-4]\\d|25[0-5])){3}");

    private final byte decimalMark;
    private final byte groupMark;

    private boolean possible = true;
    private boolean grouped;
    private boolean spaced;
    private boolean anyUnmarked;
    private boolean floating;
    private boolean beyondLong;
    private boolean beyondDouble;
    private int wholeDigits;
    private int scale;

    public NumberProfile(char decimalMark) {
        this.decimalMark = (byte) decimalMark;
        this.groupMark = (byte) (decimalMark == '.' ? ',' : '.');
    }

    public boolean isPossible() {
        return possible;
    }

    /** The most places after the decimal mark. */
    public int scale() {
        return scale;
    }

    /** Whether some number is nothing but digits. */
    public boolean hasUnmarked() {
        return anyUnmarked;
    }

    /** Whether these are whole numbers with spaces in them, as telephone and account numbers are too. */
    public boolean isSpacedWhole() {
        return spaced && scale == 0;
    }

    public boolean hasGroups() {
        return grouped;
    }

    /** An integer that has no mark, and too few digits to matter to any type. */
    void addShortInteger(int digits) {
        anyUnmarked = true;
        wholeDigits = Math.max(wholeDigits, digits);
    }

    public void addNonFinite() {
        floating = true;
    }

    public void add(byte[] data, int start, int end) {
        if (!possible || addFinite(data, start, end)) {
            return;
        }
        Bytes respelt = end - start > LONGEST_NUMBER ? Bytes.EMPTY : respell(data, start, end);
        boolean nonFinite = NON_FINITE.matcher(respelt.toString()).matches();
        floating |= nonFinite;
        possible = nonFinite || (respelt.length() > 0 && addFinite(respelt.data(), 0, respelt.length()));
    }

    /** The text without the typographer's minus and spaces, and with Java's words for Python's. */
    static Bytes respell(byte[] data, int start, int end) {
        String text = Utf8.decode(data, start, end)
                .replace('\u2212', '-')
                .replace('\u00A0', ' ')
                .replace('\u202F', ' ')
                .replace('\u2019', '\'');
        return Bytes.of(text.replace("inf", "Inf").replace("nan", "NaN"));
    }

    private boolean addFinite(byte[] data, int start, int end) {
        int first = data[start] == '-' || data[start] == '+' ? start + 1 : start;
        int at = skipDigits(data, first, end);
        int whole = at - first;
        boolean groups = whole >= 1 && whole <= 3 && data[first] != '0' && isGroup(data, at, end);
        for (; groups && isGroup(data, at, end); at += 4) {
            whole += 3;
        }
        int places = at < end && data[at] == decimalMark ? skipDigits(data, at + 1, end) - at - 1 : 0;
        // Fortran writes 310.E+02.
        boolean bareMark = at + 1 < end && data[at] == decimalMark && isExponent(data, at + 1, end);
        at += places > 0 || bareMark ? places + 1 : 0;
        boolean exponent = at < end && isExponent(data, at, end);
        // A leading zero belongs to a code, and would be lost.
        boolean code = (whole > 1 && data[first] == '0')
                || (data[start] == '+' && places == 0 && whole > LONGEST_SIGNED_INTEGER)
                || (groups
                        && groupMark == '.'
                        && whole > 9
                        && ADDRESS.matcher(Utf8.decode(data, start, end)).matches());
        if ((at < end && !exponent) || whole + places == 0 || code || end - start > LONGEST_NUMBER) {
            return false;
        }
        grouped |= groups && data[skipDigits(data, first, end)] == groupMark;
        spaced |= groups && data[skipDigits(data, first, end)] == ' ';
        anyUnmarked |= !groups && places == 0;
        floating |= exponent;
        wholeDigits = Math.max(wholeDigits, whole);
        scale = Math.max(scale, places);
        if ((exponent || whole + places > EXACT_DOUBLE_DIGITS)
                && (!beyondDouble || (whole > DecimalType.MAX_LONG_PRECISION && !beyondLong))) {
            measure(new BigDecimal(plain(data, start, end).toString()));
        }
        return true;
    }

    private void measure(BigDecimal value) {
        double nearest = value.doubleValue();
        beyondDouble |= Double.isInfinite(nearest)
                || (BigDecimal.valueOf(nearest).compareTo(value) != 0
                        && new BigDecimal(nearest)
                                        .round(new MathContext(value.precision(), RoundingMode.HALF_EVEN))
                                        .compareTo(value)
                                != 0);
        beyondLong |= value.unscaledValue().bitLength() >= Long.SIZE;
    }

    private static int skipDigits(byte[] data, int start, int end) {
        int at = start;
        while (at < end && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at;
    }

    private boolean isGroup(byte[] data, int at, int end) {
        return at < end
                && (data[at] == groupMark || data[at] == ' ' || data[at] == '\'')
                && skipDigits(data, at + 1, end) == at + 4;
    }

    private static boolean isExponent(byte[] data, int at, int end) {
        int digits = at + 1 < end && (data[at + 1] == '-' || data[at + 1] == '+') ? at + 2 : at + 1;
        return (data[at] == 'e' || data[at] == 'E')
                && digits < end
                && end - digits <= 3
                && skipDigits(data, digits, end) == end;
    }

    /** The text with a decimal point and without the marks of whole groups; any other such mark makes it no number. */
    Bytes plain(byte[] data, int start, int end) {
        byte[] plain = new byte[end - start];
        int length = 0;
        int first = data[start] == '-' || data[start] == '+' ? start + 1 : start;
        int leading = skipDigits(data, first, end) - first;
        boolean groups = leading >= 1 && leading <= 3 && data[first] != '0';
        for (int at = start; at < end; at++) {
            groups &= data[at] != decimalMark;
            if (!groups || !isGroup(data, at, end)) {
                plain[length++] = data[at] == decimalMark ? (byte) '.' : data[at] == groupMark ? (byte) '?' : data[at];
            }
        }
        return new Bytes(plain, 0, length);
    }

    /** The value of a text, if it is a finite number with this decimal mark. */
    public static Optional<BigDecimal> parse(String text, char decimalMark) {
        NumberProfile style = new NumberProfile(decimalMark);
        Bytes given = Bytes.of(text.strip());
        Bytes number = respell(given.data(), 0, given.length());
        return number.length() > 0 && style.addFinite(number.data(), 0, number.length())
                ? Optional.of(new BigDecimal(
                        style.plain(number.data(), 0, number.length()).toString()))
                : Optional.empty();
    }

    public void merge(NumberProfile other) {
        possible &= other.possible;
        grouped |= other.grouped;
        spaced |= other.spaced;
        anyUnmarked |= other.anyUnmarked;
        floating |= other.floating;
        beyondLong |= other.beyondLong;
        beyondDouble |= other.beyondDouble;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
    }

    /** A type that holds every number without rounding; STRING if there is none. */
    public DataType type(boolean preferDouble) {
        int digits = wholeDigits + scale;
        if (!floating && scale == 0 && !beyondLong) {
            return AtomicType.LONG;
        }
        if (!beyondDouble && (floating || (scale > 0 && preferDouble) || scale > LARGEST_FIXED_SCALE)) {
            return AtomicType.DOUBLE;
        }
        if (floating || digits > DecimalType.MAX_PRECISION) {
            return AtomicType.STRING;
        }
        return new DecimalType(
                digits <= DecimalType.MAX_LONG_PRECISION ? DecimalType.MAX_LONG_PRECISION : DecimalType.MAX_PRECISION,
                scale);
    }
}
