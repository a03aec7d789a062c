package dev.graftsql.examples.accesspolicy;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.graftsql.QueryListener;
import dev.graftsql.QueryRecord;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.CheckRuleBuilder;
import dev.graftsql.extension.PluginContext;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.OwnerOnly;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Appends a line of JSON for each statement. It leaves out the SQL and the error's message, which can hold raw values. */
@Component
public final class AuditLog implements QueryListener, CheckRuleBuilder {
    private static final int MOST_WAITING_BYTES = 16 << 20;

    private final ByteArrayOutputStream waiting = new ByteArrayOutputStream();
    private volatile @Nullable Path file;

    /** A log that cannot be written refuses the plugin. */
    @Override
    public void start(PluginContext context) {
        file = PolicySettings.auditLog(context);
        append(new byte[0]);
    }

    /** What cannot be logged does not run. Admins go on, since one of them may have to make room. */
    @Override
    public Consumer<LogicalPlan> build(SessionContext session) {
        return _ -> {
            try {
                append(new byte[0]);
            } catch (UncheckedIOException e) {
                if (!session.isAdmin()) {
                    throw new GraftException("INVALID_POLICY", "Nothing runs until the audit log can be written again.")
                            .withSqlState("42501");
                }
                session.warn("The audit log cannot be written, so only admins' statements run: " + e.getMessage());
            }
        };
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

    /**
     * One write to a file that is opened anew: lines of threads and processes do not mix, and the log can be rotated. Lines
     * that could not be written wait for the next call.
     */
    private synchronized void append(byte[] line) {
        if (waiting.size() < MOST_WAITING_BYTES) {
            waiting.writeBytes(line);
        }
        Path log = Objects.requireNonNull(file);
        try (OutputStream out =
                new FileOutputStream((Files.exists(log) ? log : OwnerOnly.create(log)).toFile(), true)) {
            waiting.writeTo(out);
            waiting.reset();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
