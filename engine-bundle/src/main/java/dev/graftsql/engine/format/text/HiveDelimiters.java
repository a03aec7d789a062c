package dev.graftsql.engine.format.text;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.value.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The separators of a Hive text table, by depth of nesting, and its escape and its text for NULL.
 *
 * @param escape -1 for none
 */
record HiveDelimiters(byte[] separators, int escape, Bytes nullText) {
    /** Hive's choice for deeper levels: the control characters that are not white space, escape or substitute. */
    private static final byte[] DEFAULTS = {
        1, 2, 3, 4, 5, 6, 7, 8, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 28, 29
    };

    static HiveDelimiters of(FormatOptions properties) {
        byte[] separators = DEFAULTS.clone();
        separators[0] =
                byteOf(properties.get("field.delim").or(() -> properties.get("serialization.format")), separators[0]);
        // Hive before version 3 misspells the key.
        separators[1] =
                byteOf(properties.get("collection.delim").or(() -> properties.get("colelction.delim")), separators[1]);
        separators[2] = byteOf(properties.get("mapkey.delim"), separators[2]);
        int escape = properties.get("escape.delim").isPresent()
                ? byteOf(properties.get("escape.delim"), (byte) '\\') & 0xFF
                : -1;
        return new HiveDelimiters(
                separators,
                escape,
                Bytes.of(properties.get("serialization.null.format").orElse("\\N")));
    }

    /** A number from -128 to 127 is the byte's code, and anything else stands for the low byte of its first character. */
    private static byte byteOf(Optional<String> property, byte otherwise) {
        String text = property.orElse("");
        try {
            return text.isEmpty() ? otherwise : Byte.parseByte(text);
        } catch (NumberFormatException notACode) {
            return (byte) text.charAt(0);
        }
    }

    boolean areAscii() {
        return escape < 0x80 && separators[0] >= 0 && separators[1] >= 0 && separators[2] >= 0;
    }

    byte separator(int level) {
        if (level >= separators.length) {
            throw GraftException.unsupported(
                    "Hive text that is nested more than " + separators.length + " levels deep");
        }
        return separators[level];
    }

    /** The text cut at a level's separator, into at most {@code limit} parts of which the last is the rest. */
    List<Bytes> split(Bytes text, int level, int limit) {
        byte separator = separator(level);
        List<Bytes> parts = new ArrayList<>();
        int start = 0;
        for (int at = 0; at < text.length() && parts.size() + 1 < limit; at++) {
            if ((text.byteAt(at) & 0xFF) == escape) {
                at++;
            } else if (text.byteAt(at) == separator) {
                parts.add(text.slice(start, at));
                start = at + 1;
            }
        }
        parts.add(text.slice(start, text.length()));
        return parts;
    }

    Bytes unescape(Bytes text) {
        if (escape < 0) {
            return text;
        }
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        int at = 0;
        while (at < text.length()) {
            byte next = text.byteAt(at++);
            if ((next & 0xFF) == escape && at < text.length()) {
                byte escaped = text.byteAt(at++);
                next = escaped == 'n' ? (byte) '\n' : escaped == 'r' ? (byte) '\r' : escaped;
            }
            plain.write(next);
        }
        return Bytes.of(plain.toByteArray());
    }

    /** Appends a text within {@code levels} separators, a character for each byte, and refuses one that would split. */
    void appendEscaped(Bytes text, int levels, StringBuilder line) {
        for (int i = 0; i < text.length(); i++) {
            char next = (char) (text.byteAt(i) & 0xFF);
            boolean special = next == '\n' || next == '\r' || next == escape;
            for (int level = 0; level < levels; level++) {
                special |= (byte) next == separator(level);
            }
            if (special && escape < 0) {
                throw new GraftException(
                        "UNSUPPORTED_FEATURE.UNESCAPED_DELIMITER",
                        "A value has a line break or a separator of its Hive text table, and would not read back. Declare the table with ESCAPED BY.");
            }
            if (special) {
                line.append((char) escape);
            }
            line.append(next == '\n' ? 'n' : next == '\r' ? 'r' : next);
        }
    }
}
