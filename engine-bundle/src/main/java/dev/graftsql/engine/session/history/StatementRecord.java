package dev.graftsql.engine.session.history;

import dev.graftsql.QueryRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement's entry in the history at one moment. */
public record StatementRecord(
        long id,
        String user,
        String text,
        QueryRecord.State state,
        Instant started,
        Map<String, Duration> phases,
        long rows,
        Map<String, List<String>> reads,
        List<QueryRecord.CommandRecord> commands,
        @Nullable String error)
        implements QueryRecord {}
