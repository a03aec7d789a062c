package dev.graftsql.engine.function.json;

import dev.graftsql.engine.format.json.JsonStrings;
import dev.graftsql.engine.format.lines.Utf8;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * The values and keys of one strict JSON object or array, numbered in order from 0, as places in its bytes. Any other text is left to
 * the general parser: one that is lenient, wrong or deep, or has an escape in a key. One thread uses it, for text after text.
 */
final class JsonTape {
    static final int OBJECT = 0;
    static final int ARRAY = 1;
    static final int STRING = 2;
    static final int ESCAPED_STRING = 3;
    static final int INTEGER = 4;
    static final int FRACTION = 5;
    static final int BOOLEAN = 6;
    static final int NULL = 7;

    private static final int DEEPEST = 64;
    private static final int LONGEST_TEXT = 1 << 20;
    private static final int LONGEST_KEY = 1000;
    private static final int LONGEST_NUMBER = 100;

    /** A token has a kind, a start, an end, and the number of the token after all that it holds. */
    private static final int WIDTH = 4;

    private final byte[] data;
    private int[] tokens = new int[16 * WIDTH];
    private int count;
    private int limit;
    private int valueEnd;

    JsonTape(byte[] data) {
        this.data = data;
    }

    byte[] data() {
        return data;
    }

    /** Whether the text between these positions of the data is on the tape now. */
    boolean scan(int start, int end) {
        count = 0;
        limit = end;
        int at = skipBlanks(start);
        valueEnd = end - start <= LONGEST_TEXT && (byteAt(at) == '{' || byteAt(at) == '[') ? container(at, 0) : -1;
        return valueEnd >= 0 && Utf8.isValid(data, start, end);
    }

    /** Whether only blanks follow the value. */
    boolean isWhole() {
        return skipBlanks(valueEnd) == limit;
    }

    int kind(int token) {
        return tokens[token * WIDTH];
    }

    boolean isString(int token) {
        return kind(token) == STRING || kind(token) == ESCAPED_STRING;
    }

    /** Where a scalar begins, inside its quotes. */
    int start(int token) {
        return tokens[token * WIDTH + 1];
    }

    int end(int token) {
        return tokens[token * WIDTH + 2];
    }

    /** The token after this one and all that it holds. */
    int after(int token) {
        return tokens[token * WIDTH + 3];
    }

    boolean isKey(int token, byte[] name) {
        return end(token) - start(token) == name.length
                && (name.length == 0 || data[start(token)] == name[0])
                && isAt(start(token), name);
    }

    private boolean isAt(int start, byte[] name) {
        return name.length <= 1 || Arrays.equals(data, start, start + name.length, name, 0, name.length);
    }

    /** Each of these returns where its value ends, or -1. */
    private int container(int start, int depth) {
        boolean object = data[start] == '{';
        int close = object ? '}' : ']';
        int token = count;
        add(object ? OBJECT : ARRAY, start, start);
        int at = skipBlanks(start + 1);
        for (boolean more = byteAt(at) != close; more; ) {
            at = object ? key(at) : at;
            at = at < 0 ? -1 : value(at, depth);
            if (at < 0) {
                return -1;
            }
            at = skipBlanks(at);
            more = byteAt(at) == ',';
            at = more ? skipBlanks(at + 1) : at;
        }
        tokens[token * WIDTH + 3] = count;
        return byteAt(at) == close ? at + 1 : -1;
    }

    private int key(int start) {
        int end = byteAt(start) == '"' ? string(start) : -1;
        if (end < 0 || kind(count - 1) != STRING || end - start > LONGEST_KEY) {
            return -1;
        }
        int colon = skipBlanks(end);
        return byteAt(colon) == ':' ? skipBlanks(colon + 1) : -1;
    }

    private int value(int start, int depth) {
        return switch (byteAt(start)) {
            case '"' -> string(start);
            case '{', '[' -> depth < DEEPEST ? container(start, depth + 1) : -1;
            case 't' -> word(start, "true", BOOLEAN);
            case 'f' -> word(start, "false", BOOLEAN);
            case 'n' -> word(start, "null", NULL);
            default -> number(start);
        };
    }

    private int string(int quote) {
        int at = JsonStrings.findSpecial(data, quote + 1, limit);
        if (byteAt(at) != '"') {
            return escapedString(quote, at);
        }
        add(STRING, quote + 1, at);
        return at + 1;
    }

    private int escapedString(int quote, int firstSpecial) {
        int at = firstSpecial;
        while (byteAt(at) == '\\' && isEscape(at + 1)) {
            at = JsonStrings.findSpecial(data, at + 2, limit);
        }
        add(ESCAPED_STRING, quote + 1, at);
        return byteAt(at) == '"' ? at + 1 : -1;
    }

    private boolean isEscape(int at) {
        for (int digit = 1; byteAt(at) == 'u' && digit <= 4; digit++) {
            if (!HexFormat.isHexDigit(byteAt(at + digit))) {
                return false;
            }
        }
        return "\"\\/bfnrtu".indexOf(byteAt(at)) >= 0;
    }

    private int word(int start, String word, int kind) {
        for (int i = 1; i < word.length(); i++) {
            if (byteAt(start + i) != word.charAt(i)) {
                return -1;
            }
        }
        add(kind, start, start + word.length());
        return start + word.length();
    }

    private int number(int start) {
        int first = byteAt(start) == '-' ? start + 1 : start;
        int whole = byteAt(first) == '0' ? first + 1 : digits(first);
        int at = whole >= 0 && byteAt(whole) == '.' ? digits(whole + 1) : whole;
        if (at >= 0 && (byteAt(at) | 0x20) == 'e') {
            at = digits(byteAt(at + 1) == '-' || byteAt(at + 1) == '+' ? at + 2 : at + 1);
        }
        add(at == whole ? INTEGER : FRACTION, start, at);
        // The integer -0 is 0 for some types, and not for others.
        boolean negativeZero = at == whole && first > start && byteAt(first) == '0';
        return at - start > LONGEST_NUMBER || negativeZero ? -1 : at;
    }

    private int digits(int start) {
        int at = start;
        while (at < limit && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at == start ? -1 : at;
    }

    private int skipBlanks(int start) {
        return byteAt(start) > ' ' ? start : skipSomeBlanks(start);
    }

    private int skipSomeBlanks(int start) {
        int at = start;
        while (at < limit && (data[at] == ' ' || data[at] == '\n' || data[at] == '\t' || data[at] == '\r')) {
            at++;
        }
        return at;
    }

    private int byteAt(int at) {
        return at < limit ? data[at] : 0;
    }

    private void add(int kind, int start, int end) {
        int at = count++ * WIDTH;
        if (at == tokens.length) {
            tokens = Arrays.copyOf(tokens, 2 * at);
        }
        tokens[at] = kind;
        tokens[at + 1] = start;
        tokens[at + 2] = end;
        tokens[at + 3] = count;
    }
}
