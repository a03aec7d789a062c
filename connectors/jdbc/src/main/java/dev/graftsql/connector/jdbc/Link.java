package dev.graftsql.connector.jdbc;

import dev.graftsql.error.GraftException;
import dev.graftsql.table.TableContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One connection, for one thread. Closing it takes back what was not committed. */
final class Link implements AutoCloseable {
    static final String NO_CONNECTION = "FAILED_JDBC.CONNECTION";

    private static final int PATIENCE_SECONDS = 5;

    interface Work<T> {
        T run() throws SQLException;
    }

    interface Step {
        void run() throws SQLException;
    }

    private final JdbcOptions options;
    private final @Nullable TableContext context;
    private final Connection connection;
    private final CancelWatch watch;
    private @Nullable Dialect dialect;

    /**
     * @param context the table of the statement whose cancel stops this link's work
     * @param mayCreate whether a database that is a file may come into being
     */
    Link(JdbcOptions options, @Nullable TableContext context, boolean mayCreate) {
        this.options = options;
        this.context = context;
        try {
            connection = Drivers.connect(options, mayCreate);
        } catch (GraftException e) {
            throw e;
        } catch (SQLException | RuntimeException | LinkageError e) {
            throw new GraftException(
                    NO_CONNECTION,
                    "Cannot connect to the database: " + options.withoutSecrets(String.valueOf(e.getMessage())));
        }
        watch = new CancelWatch(connection, context == null ? null : context.session());
        try {
            options.get("sessionInitStatement").ifPresent(this::execute);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    Connection connection() {
        return connection;
    }

    boolean isAlive() {
        try {
            return connection.isValid(PATIENCE_SECONDS);
        } catch (SQLException broken) {
            return false;
        }
    }

    Dialect dialect() {
        if (dialect == null) {
            dialect = get(() -> Dialect.of(this));
        }
        return dialect;
    }

    /** The statement, which is closed with the connection, is the one that a cancel stops. */
    PreparedStatement prepare(String sql) throws SQLException {
        return watched(connection.prepareStatement(sql));
    }

    void execute(String sql) {
        run(() -> {
            try (Statement statement = watched(connection.createStatement())) {
                statement.execute(sql);
            }
        });
    }

    /** The first value of a query. */
    String ask(String sql) throws SQLException {
        try (PreparedStatement statement = prepare(sql);
                ResultSet rows = statement.executeQuery()) {
            return rows.next() ? Objects.requireNonNullElse(rows.getString(1), "") : "";
        }
    }

    private <T extends Statement> T watched(T statement) throws SQLException {
        int seconds = options.number("queryTimeout", 0, 0);
        if (seconds > 0) {
            statement.setQueryTimeout(seconds);
        }
        watch.follow(statement);
        return statement;
    }

    /** No cancel stops this. */
    void commit() {
        watch.close();
        run(connection::commit);
    }

    void run(Step step) {
        try {
            step.run();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    <T> T get(Work<T> work) {
        try {
            return work.run();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** It has no cause, whose message would still have the secrets. */
    private GraftException failure(SQLException thrown) {
        if (context != null && watch.hasFired()) {
            context.session().checkCancelled();
        }
        SQLException e = Objects.requireNonNullElse(thrown.getNextException(), thrown);
        String state = Objects.requireNonNullElse(e.getSQLState(), "");
        String message = context != null && context.isRestricted()
                ? "code " + (state.isEmpty() ? String.valueOf(e.getErrorCode()) : state)
                        + ". Its words may quote a row that a policy hides."
                : options.withoutSecrets(String.valueOf(e.getMessage()));
        return new GraftException(
                state.startsWith("08") ? NO_CONNECTION : "FAILED_JDBC.STATEMENT", "The database answered: " + message);
    }

    @Override
    public void close() {
        watch.close();
        // Some drivers commit on close.
        try (connection) {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException broken) {
            // The database takes back the work of a connection that is gone.
        }
    }
}
