package dev.graftsql;

import dev.graftsql.policy.Access;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known of a statement at one moment. Immutable, and holds no plugin's objects. */
public interface QueryRecord {
    /** Where a statement stands. */
    enum State {
        RUNNING,
        FINISHED,
        FAILED,
        CANCELLED
    }

    /** A command that a statement ran or was refused, with what it declared. */
    record CommandRecord(String name, List<Access> accesses) {}

    /** Returns a number that no other statement of the platform has. */
    long id();

    /** Returns the user of the statement's session. */
    String user();

    /** Returns the SQL text, or a description for a DataFrame's action. */
    String text();

    /** Returns where the statement stands. */
    State state();

    /** Returns when the statement began. */
    Instant started();

    /** Returns the time of each phase that was reached, in order: parse, analyze, optimize, plan, execute. */
    Map<String, Duration> phases();

    /** Returns the number of rows returned or written. */
    long rows();

    /** Returns each table, view or path that the statement reads, by its full name, with the columns read from it. */
    Map<String, List<String>> reads();

    /** Returns the statement's command and those that it ran in turn. They are kept only while there is a listener. */
    default List<CommandRecord> commands() {
        return List.of();
    }

    /** Returns the error as {@code [CONDITION] message}, or null if there was none. */
    @Nullable
    String error();
}
