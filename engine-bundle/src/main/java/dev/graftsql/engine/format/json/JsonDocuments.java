package dev.graftsql.engine.format.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.value.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Finds the documents in a file that is read whole. Spark reads only the first, and so loses the records of the rest. */
final class JsonDocuments {
    private JsonDocuments() {}

    /** What does not parse is one document, with all that follows it. */
    static List<Bytes> of(Bytes text, FormatOptions options) {
        if (!mayHaveSeveral(text)) {
            return List.of(text);
        }
        List<Bytes> documents = new ArrayList<>();
        int start = 0;
        try (JsonParser parser = JsonSyntax.factory(options).createParser(text.data(), text.start(), text.length())) {
            while (parser.nextToken() != null) {
                parser.skipChildren().finishToken();
                int end = (int) parser.currentLocation().getByteOffset();
                documents.add(text.slice(start, end));
                start = end;
            }
        } catch (IOException malformed) {
            documents.add(text.slice(start, text.length()));
        }
        return documents;
    }

    /** Within one document a comma stands between a closing bracket and an opening one. */
    private static boolean mayHaveSeveral(Bytes text) {
        boolean closed = false;
        for (int index = 0; index < text.length(); index++) {
            byte next = text.byteAt(index);
            if (closed && (next == '{' || next == '[')) {
                return true;
            }
            closed = next == '}' || next == ']' || (closed && next >= 0 && next <= ' ');
        }
        return false;
    }
}
