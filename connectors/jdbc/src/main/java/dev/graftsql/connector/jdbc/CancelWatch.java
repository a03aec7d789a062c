package dev.graftsql.connector.jdbc;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Passes a statement's cancel on to the database, since the thread that waits for its answer cannot. */
final class CancelWatch implements AutoCloseable {
    private static final long POLL_MILLISECONDS = 50;

    private final Connection connection;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Statement running;
    private volatile boolean fired;

    CancelWatch(Connection connection, @Nullable SessionContext session) {
        this.connection = connection;
        if (session != null) {
            Thread.ofPlatform().daemon().name("graft-jdbc-cancel").start(() -> watch(session));
        }
    }

    void follow(Statement statement) {
        running = statement;
    }

    boolean hasFired() {
        return fired;
    }

    private void watch(SessionContext session) {
        try {
            while (!closed.await(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
                try {
                    session.checkCancelled();
                } catch (GraftException cancelled) {
                    stopWork();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A driver may ignore a cancel between two fetches, so the second try also cuts the connection. */
    private synchronized void stopWork() {
        if (closed.getCount() == 0) {
            return;
        }
        boolean again = fired;
        fired = true;
        Statement statement = running;
        try {
            if (statement != null && !statement.isClosed()) {
                statement.cancel();
            }
            if (again) {
                connection.abort(Runnable::run);
            }
        } catch (SQLException tooLate) {
            // The work has ended, or the next round tries again.
        }
    }

    @Override
    public synchronized void close() {
        closed.countDown();
    }
}
