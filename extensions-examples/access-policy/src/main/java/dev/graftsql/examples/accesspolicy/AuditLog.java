package dev.graftsql.examples.accesspolicy;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.graftsql.QueryListener;
import dev.graftsql.QueryRecord;
import dev.graftsql.extension.PluginContext;
import dev.graftsql.policy.Access;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Appends a line of JSON for each statement. It leaves out the SQL and the error's message, which can hold raw values. */
@Component
public final class AuditLog implements QueryListener {
    private volatile @Nullable Path file;

    /** A log that cannot be written refuses the plugin. */
    @Override
    public void start(PluginContext context) {
        file = PolicySettings.auditLog(context);
        append(new byte[0]);
    }

    @Override
    public void onEnd(QueryRecord query) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try (JsonGenerator json = PolicyReader.JSON.createGenerator(line)) {
            json.writeStartObject();
            json.writeNumberField("version", 1);
            json.writeStringField("time", query.started().toString());
            json.writeNumberField("id", query.id());
            json.writeStringField("user", query.user());
            json.writeObjectFieldStart("reads");
            for (Map.Entry<String, List<String>> read : query.reads().entrySet()) {
                json.writeFieldName(read.getKey());
                json.writeArray(
                        read.getValue().toArray(String[]::new),
                        0,
                        read.getValue().size());
            }
            json.writeEndObject();
            if (!query.commands().isEmpty()) {
                json.writeArrayFieldStart("commands");
                for (QueryRecord.CommandRecord command : query.commands()) {
                    write(command, json);
                }
                json.writeEndArray();
            }
            json.writeStringField("outcome", query.state().name().toLowerCase(Locale.ROOT));
            String error = query.error();
            json.writeStringField("condition", error == null ? null : error.substring(1, error.indexOf(']')));
            json.writeEndObject();
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        append(line.toByteArray());
    }

    private static void write(QueryRecord.CommandRecord command, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", command.name());
        json.writeArrayFieldStart("targets");
        for (Access access : command.accesses()) {
            json.writeStartObject();
            json.writeStringField("action", access.action().name().toLowerCase(Locale.ROOT));
            json.writeStringField("kind", access.target().name().toLowerCase(Locale.ROOT));
            if (!access.name().isEmpty()) {
                json.writeStringField("name", String.join(".", access.name()));
            }
            if (access.location() != null) {
                json.writeStringField("location", access.location());
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    /** One write to a file that is opened anew: lines of threads and processes do not mix, and the log can be rotated. */
    private void append(byte[] line) {
        try (OutputStream out =
                new FileOutputStream(Objects.requireNonNull(file).toFile(), true)) {
            out.write(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
