package dev.graftsql.engine.format.detect;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.graftsql.engine.format.json.JsonSyntax;
import dev.graftsql.engine.format.lines.TextFile;
import dev.graftsql.engine.format.lines.TextRange;
import dev.graftsql.engine.format.lines.TextWindow;
import dev.graftsql.error.GraftException;
import java.io.Closeable;
import java.io.IOException;

/** The records of a file of JSON documents, laid out in any way: each document, or each element of one that is an array. */
final class JsonDocuments implements Closeable {
    private final TextFile file;
    private final JsonParser parser;
    private final int origin;
    private boolean inArray;

    JsonDocuments(TextFile file, JsonFactory factory) throws IOException {
        this.file = file;
        try (TextWindow head = TextWindow.open(file, TextRange.WHOLE, new byte[0])) {
            this.origin = head.position();
        }
        this.parser = factory.createParser(file.open(origin));
    }

    JsonParser parser() {
        return parser;
    }

    /** Moves to the first token of the next record. */
    boolean next() throws IOException {
        JsonToken token = parser.nextToken();
        while (token == (inArray ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
            inArray = !inArray;
            token = parser.nextToken();
        }
        return token != null;
    }

    GraftException malformed(String problem) {
        return file.malformed(origin + parser.currentLocation().getByteOffset(), problem);
    }

    GraftException malformed(JsonProcessingException error) {
        String message = String.valueOf(error.getOriginalMessage());
        if (message.contains("Invalid UTF-8") || message.contains("code 0)")) {
            return malformed(file.encodingProblem("read_json"));
        }
        return malformed(JsonSyntax.describe(error)
                + " If each line is a record, read_json(path, mode => 'DROPMALFORMED') leaves the bad ones out;"
                + " the options allowComments and allowTrailingCommas accept those.");
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
