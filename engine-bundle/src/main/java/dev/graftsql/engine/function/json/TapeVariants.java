package dev.graftsql.engine.function.json;

import dev.graftsql.engine.format.json.JsonStrings;
import dev.graftsql.engine.format.json.JsonVariants;
import dev.graftsql.engine.function.string.Texts;
import dev.graftsql.engine.text.LeftRows;
import dev.graftsql.engine.text.PlainNumerals;
import dev.graftsql.engine.text.Shortcut;
import dev.graftsql.engine.text.TextBuffer;
import dev.graftsql.error.GraftException;
import dev.graftsql.type.VariantType;
import dev.graftsql.value.Bytes;
import dev.graftsql.variant.Variant;
import dev.graftsql.variant.VariantBuilder;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** Makes the variants of the JSON texts that fit on a {@link JsonTape}, as {@link JsonVariants} does. */
public final class TapeVariants implements Shortcut {
    /** With its sign, an integer of more characters may not fit a long. */
    private static final int LONGEST_INTEGER = 18;

    @Override
    public FlatVector apply(Batch arguments, LeftRows left) {
        BytesVector texts = Texts.column(arguments, 0);
        var tape = new JsonTape(texts.data());
        var builder = new VariantBuilder();
        VectorBuilder variants = VectorBuilder.of(VariantType.VARIANT, texts.size());
        for (int row = 0; row < texts.size(); row++) {
            Variant variant = texts.isNull(row) ? null : read(tape, texts.starts()[row], texts.lengths()[row], builder);
            if (variant == null && !texts.isNull(row)) {
                left.add(row);
            }
            variants.append(variant);
        }
        return variants.build();
    }

    private static @Nullable Variant read(JsonTape tape, int start, int length, VariantBuilder builder) {
        try {
            return tape.scan(start, start + length) && tape.isWhole() && append(tape, 0, builder.clear())
                    ? builder.build()
                    : null;
        } catch (GraftException repeatedKey) {
            return null;
        }
    }

    /** Whether the value could be appended. */
    private static boolean append(JsonTape tape, int token, VariantBuilder builder) {
        byte[] data = tape.data();
        int start = tape.start(token);
        int end = tape.end(token);
        switch (tape.kind(token)) {
            case JsonTape.OBJECT, JsonTape.ARRAY -> {
                return appendParts(tape, token, builder);
            }
            case JsonTape.STRING -> builder.appendString(new Bytes(data, start, end - start));
            case JsonTape.ESCAPED_STRING -> {
                var text = new TextBuffer(end - start);
                JsonStrings.unescape(data, start, end, text);
                builder.appendString(new Bytes(text.data(), 0, text.size()));
            }
            case JsonTape.INTEGER -> {
                if (end - start > LONGEST_INTEGER) {
                    return false;
                }
                builder.appendLong(PlainNumerals.integer(data, start, end));
            }
            case JsonTape.FRACTION ->
                JsonVariants.appendNumeral(new Bytes(data, start, end - start).toString(), builder);
            case JsonTape.BOOLEAN -> builder.appendBoolean(data[start] == 't');
            default -> builder.appendNull();
        }
        return true;
    }

    private static boolean appendParts(JsonTape tape, int token, VariantBuilder builder) {
        boolean object = tape.kind(token) == JsonTape.OBJECT;
        if (object) {
            builder.beginObject();
        } else {
            builder.beginArray();
        }
        for (int part = token + 1; part < tape.after(token); part = tape.after(part)) {
            if (object) {
                builder.key(new Bytes(tape.data(), tape.start(part), tape.end(part) - tape.start(part)));
                part++;
            }
            if (!append(tape, part, builder)) {
                return false;
            }
        }
        builder.end();
        return true;
    }
}
