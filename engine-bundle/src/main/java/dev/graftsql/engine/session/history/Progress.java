package dev.graftsql.engine.session.history;

import dev.graftsql.QueryRecord;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects a statement's record while it runs. Any thread may read it. */
public final class Progress {
    /** A generated statement can be megabytes long, and the history keeps many. */
    private static final int LONGEST_TEXT = 100_000;

    private final long id;
    private final String user;
    private final Instant started = Instant.now();
    private final Map<Phase, Long> nanos = new EnumMap<>(Phase.class);
    private final Map<String, List<String>> reads = new LinkedHashMap<>();
    private final List<QueryRecord.CommandRecord> commands = new ArrayList<>();
    private String text = "";
    private boolean hasSecret;
    private @Nullable Phase phase;
    private long phaseStart;
    private long rows;
    private QueryRecord.State state = QueryRecord.State.RUNNING;
    private @Nullable String error;

    Progress(long id, String user) {
        this.id = id;
        this.user = user;
    }

    public Instant started() {
        return started;
    }

    public synchronized void describe(String statement, Predicate<String> isSecretSetting) {
        String kept = statement.length() <= LONGEST_TEXT ? statement : statement.substring(0, LONGEST_TEXT) + "...";
        text = Secrets.hide(kept, isSecretSetting);
        hasSecret = !text.equals(kept);
    }

    /** Counts the time from now on for a phase, or for none, and returns the phase that it was counted for so far. */
    public synchronized @Nullable Phase enter(@Nullable Phase next) {
        long now = System.nanoTime();
        Phase previous = phase;
        if (previous != null) {
            nanos.merge(previous, now - phaseStart, Long::sum);
        }
        phase = state == QueryRecord.State.RUNNING ? next : null;
        phaseStart = now;
        return previous;
    }

    public synchronized void addRows(long count) {
        rows += count;
    }

    public synchronized void addReads(Map<String, Set<String>> columnsByRelation) {
        columnsByRelation.forEach((relation, columns) -> {
            Set<String> all = new LinkedHashSet<>(reads.getOrDefault(relation, List.of()));
            all.addAll(columns);
            reads.put(relation, List.copyOf(all));
        });
    }

    public synchronized void addCommand(String name, List<Access> accesses) {
        commands.add(new QueryRecord.CommandRecord(
                name, accesses.stream().map(Progress::withoutSecret).distinct().toList()));
    }

    private static Access withoutSecret(Access access) {
        String location = access.location();
        return location == null
                ? access
                : new Access(access.action(), access.target(), access.name(), Secrets.hide(location), access.newName());
    }

    synchronized void end(@Nullable GraftException failure) {
        enter(null);
        state = stateAfter(failure);
        if (failure != null) {
            // A message can quote any part of its statement.
            error = hasSecret
                    ? "[" + failure.condition() + "] " + Secrets.HIDDEN
                    : Secrets.hide(String.valueOf(failure.getMessage()));
        }
    }

    public static QueryRecord.State stateAfter(@Nullable GraftException failure) {
        if (failure == null) {
            return QueryRecord.State.FINISHED;
        }
        return failure.condition().equals("QUERY_CANCELLED") ? QueryRecord.State.CANCELLED : QueryRecord.State.FAILED;
    }

    public synchronized QueryRecord record() {
        enter(phase);
        Map<String, Duration> phases = new LinkedHashMap<>();
        nanos.forEach((reached, time) -> phases.put(reached.label(), Duration.ofNanos(time)));
        return new StatementRecord(
                id,
                user,
                text,
                state,
                started,
                Collections.unmodifiableMap(phases),
                rows,
                Collections.unmodifiableMap(new LinkedHashMap<>(reads)),
                List.copyOf(commands),
                error);
    }
}
