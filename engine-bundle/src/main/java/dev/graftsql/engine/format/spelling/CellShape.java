package dev.graftsql.engine.format.spelling;

import java.util.regex.Pattern;

/**
 * What one cell looks like, whatever its value: 7 and 00123 have one shape, and so have 9:05 and 10:30, or A1 and A27.
 *
 * @param pattern has letters only where the cell could as well be a name
 */
public record CellShape(String pattern) {
    /** Blank, or a word that stands for no value. */
    public static final CellShape MISSING = new CellShape("");

    public static final CellShape WORDS = new CellShape("a");
    public static final CellShape NUMBER = new CellShape("9");

    private static final int LONGEST_VALUE = 400;
    private static final int LONGEST_KEYWORD = 16;
    private static final Pattern NO_VALUE = Pattern.compile("(?i)|-|#?n/?a|nan|null|none|\\\\N");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|totale|totaal|sum|summe|gesamt) ?:?");
    private static final Pattern HASH = Pattern.compile("[\\p{XDigit}-]{16,}");
    private static final Pattern DIGITS = Pattern.compile("[+-]?\\d[\\d.,]*+");
    private static final Pattern LETTERS = Pattern.compile("\\p{L}+");
    private static final Pattern SERIAL = Pattern.compile("\\d{3}");

    public static CellShape of(String cell) {
        String text = cell.strip();
        if (NO_VALUE.matcher(text).matches()) {
            return MISSING;
        }
        if (isTyped(text)) {
            ColumnProfile profile = ColumnProfile.of(text);
            return profile.isBoolean()
                    ? new CellShape("?")
                    : profile.temporal().isPossible() ? new CellShape("9/9/9") : NUMBER;
        }
        if (text.indexOf('@') > 0 || text.contains("://")) {
            return new CellShape(text.contains("://") ? "://" : "@");
        }
        if (text.length() > LONGEST_VALUE || !hasDigit(text)) {
            return WORDS;
        }
        if (HASH.matcher(text).matches()) {
            return new CellShape("#");
        }
        // The letters of AB-123 vary from row to row; those of col1 tell it from val1.
        String code = SERIAL.matcher(text).find() ? LETTERS.matcher(text).replaceAll("a") : text;
        return new CellShape(DIGITS.matcher(code).replaceAll("9"));
    }

    /** Whether a column of this text alone would be read as numbers, dates or booleans. */
    public static boolean isTyped(String cell) {
        String text = cell.strip();
        if (text.isEmpty() || text.length() > LONGEST_VALUE) {
            return false;
        }
        // Writers ask this of every text, so most words are told by their first letter.
        boolean possible = !Character.isLetter(text.charAt(0))
                || (text.length() <= "Infinity".length() && "tTfFnNiI".indexOf(text.charAt(0)) >= 0)
                || (text.indexOf(' ') > 0 && hasDigit(text));
        return possible && !ColumnProfile.of(text).isText();
    }

    /** False only if UTF-8 text, which is not empty, is neither {@linkplain #isTyped typed} nor a {@linkplain #isTotalLabel label}. */
    public static boolean mayBeTypedOrTotal(byte[] data, int start, int end, boolean hasDigit) {
        int first = data[start] | 0x20;
        if (first < 'a' || first > 'z' || data[end - 1] < 0 || (hasDigit && contains(data, start, end, ' '))) {
            return true;
        }
        return (end - start <= "Infinity".length() && "tfni".indexOf(first) >= 0)
                || (end - start <= LONGEST_KEYWORD && mayBeginTotal(first));
    }

    private static boolean contains(byte[] data, int start, int end, char wanted) {
        int at = start;
        while (at < end && data[at] != wanted) {
            at++;
        }
        return at < end;
    }

    /** Whether a spreadsheet's row of totals could begin so. */
    public static boolean isTotalLabel(String cell) {
        return !cell.isEmpty()
                && cell.length() <= LONGEST_KEYWORD
                && mayBeginTotal(cell.charAt(0))
                && TOTAL.matcher(cell.strip()).matches();
    }

    public static boolean mayBeginTotal(int first) {
        return (first | 0x20) == 't' || (first | 0x20) == 's' || (first | 0x20) == 'g';
    }

    private static boolean hasDigit(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= '0' && text.charAt(at) <= '9') {
                return true;
            }
        }
        return false;
    }

    /** Whether only a value looks so, and no ordinary name. */
    public boolean isValue() {
        return !pattern.isEmpty() && pattern.codePoints().noneMatch(Character::isLetter);
    }
}
