package dev.graftsql.engine.session.history;

import dev.graftsql.QueryRecord;
import dev.graftsql.error.GraftException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A platform's running statements, and a bounded number of those that have ended. */
public final class History {
    private final long capacity;
    private final Set<Progress> running = new HashSet<>();
    private final Deque<Progress> ended = new ArrayDeque<>();
    private long lastId;

    public History(long capacity) {
        this.capacity = capacity;
    }

    public synchronized Progress begin(String user) {
        Progress progress = new Progress(++lastId, user);
        running.add(progress);
        return progress;
    }

    /**
     * Takes a statement off the running ones; one that was only checked or explained is not remembered. Returns false
     * if it had ended already.
     */
    public synchronized boolean end(Progress progress, @Nullable GraftException failure, boolean remember) {
        if (!running.remove(progress)) {
            return false;
        }
        progress.end(failure);
        if (remember) {
            ended.add(progress);
            if (ended.size() > capacity) {
                ended.removeFirst();
            }
        }
        return true;
    }

    /** Oldest first. An admin sees every user's statements. */
    public List<QueryRecord> visibleTo(String user, boolean admin) {
        List<Progress> past;
        List<QueryRecord> present;
        synchronized (this) {
            past = List.copyOf(ended);
            // Read later, one that is not to be remembered could show as ended.
            present = running.stream().map(Progress::record).toList();
        }
        return Stream.concat(past.stream().map(Progress::record), present.stream())
                .sorted(Comparator.comparingLong(QueryRecord::id))
                .filter(record -> admin || record.user().equals(user))
                .toList();
    }
}
