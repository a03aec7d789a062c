package dev.graftsql.engine.session;

import dev.graftsql.physical.BatchReader;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a statement holds. It is released when the statement, and each thread at work for it, has let go. */
final class StatementResources {
    private static final Logger LOG = LoggerFactory.getLogger(StatementResources.class);

    /** The lease and the plans, which keep plugins loaded. */
    record Held(StatementContext context, QueryExecution execution) {}

    private final AtomicInteger holders = new AtomicInteger(1);
    private final Consumer<Held> beforeRelease;
    private volatile @Nullable Held held;
    private volatile @Nullable BatchReader rows;

    /** The statement itself is the first holder. */
    StatementResources(Held held, Consumer<Held> beforeRelease) {
        this.held = held;
        this.beforeRelease = beforeRelease;
    }

    /** Becomes a holder, who must {@link #leave}; or gives null if all has been released. */
    @Nullable
    Held enter() {
        return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0 ? null : held;
    }

    /** What is held now, for a look that needs no hold. */
    @Nullable
    Held peek() {
        return held;
    }

    /** Lets go of the statement's view of the tables, and takes a new one. Only a holder calls it. */
    Held renew(Held old) {
        StatementContext context = old.context().reopened();
        Held renewed = new Held(context, old.execution().repeatedIn(context));
        held = renewed;
        old.context().close();
        return renewed;
    }

    /** Takes over a query's reader. Only a holder calls it. */
    void own(BatchReader reader) {
        rows = reader;
    }

    boolean hasWorkers() {
        return holders.get() > 1;
    }

    void leave() {
        if (holders.decrementAndGet() > 0) {
            return;
        }
        Held last = Objects.requireNonNull(held);
        BatchReader reader = rows;
        held = null;
        rows = null;
        try (StatementContext _ = last.context();
                reader) {
            beforeRelease.accept(last);
        } catch (RuntimeException e) {
            LOG.warn("A statement's resources could not all be released: {}", e.toString());
        }
    }
}
