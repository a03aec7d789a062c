package dev.graftsql.connector.delta.log;

import dev.graftsql.error.GraftException;
import dev.graftsql.storage.Location;
import dev.graftsql.table.TableWrite;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The next commit after a snapshot. If others commit first, it follows them where it commutes with them, and otherwise throws a
 * {@linkplain TableWrite#conflict conflict}. One thread uses it.
 */
public final class Transaction {
    private static final String ROW_IDS = "delta.rowTracking";
    private static final String LAST_ROW_ID = "rowIdHighWaterMark";

    private final DeltaLog log;
    private final Snapshot base;

    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final Map<String, String> metrics = new LinkedHashMap<>();
    private final List<Action> actions = new ArrayList<>();
    private final Set<String> removed = new HashSet<>();
    private final String id = UUID.randomUUID().toString();
    private String operation;
    private Metadata metadata;
    private Protocol protocol;
    private @Nullable Predicate<FileEntry> read;
    private boolean mayHaveCommitted;

    /** The operation is what the history shows. */
    public Transaction(DeltaLog log, Snapshot base, String operation) {
        base.protocol().requireWritable();
        this.log = log;
        this.base = base;
        this.operation = operation;
        this.metadata = base.metadata();
        this.protocol = base.protocol();
    }

    /** For an operation that shows what it is only as it runs. */
    public void rename(String newOperation) {
        operation = newOperation;
    }

    public Transaction parameter(String name, Object value) {
        parameters.put(name, value instanceof String text ? text : Json.print(value));
        return this;
    }

    public Transaction metric(String name, long value) {
        metrics.put(name, String.valueOf(value));
        return this;
    }

    /** Also raises the protocol as far as the metadata needs. */
    public Transaction define(Metadata next) {
        protocol = protocol.allowing(next);
        protocol.requireReadable();
        protocol.requireWritable();
        Map<String, String> stored = new HashMap<>(next.properties());
        stored.keySet().removeIf(Protocol::isRequest);
        metadata = next.withProperties(stored);
        return this;
    }

    /** Says that the outcome depends on the rows of such files, present or not. */
    public Transaction reads(Predicate<FileEntry> files) {
        read = read == null ? files : read.or(files);
        return this;
    }

    public void add(Action action) {
        if (action.is(Action.REMOVE)) {
            if (action.changesRows()) {
                requireRemovable(base.metadata());
            }
            removed.add(new FileEntry(action.body()).path());
        }
        actions.add(action);
    }

    private static void requireRemovable(Metadata metadata) {
        if (metadata.isOn(Metadata.APPEND_ONLY)) {
            throw new GraftException(
                    "DELTA_CANNOT_MODIFY_APPEND_ONLY",
                    "The table only takes new rows, since " + Metadata.APPEND_ONLY + " is true.");
        }
    }

    /** False only if no reader will ever see its files, which may then be deleted. */
    public boolean mayHaveCommitted() {
        return mayHaveCommitted;
    }

    /** Does nothing if there is nothing to change. */
    public void commit() {
        if (actions.isEmpty() && !redefines()) {
            return;
        }
        if (base.exists() && !log.stillHas(base)) {
            throw TableWrite.conflict(log.context().name());
        }
        long lastRowId = Optional.ofNullable(base.domains().get(ROW_IDS))
                .map(Transaction::lastRowIdIn)
                .orElse(-1L);
        long version = base.version() + 1;
        while (!tryToWrite(log.commitFile(version), content(version, lastRowId))) {
            // All that have won meanwhile are passed at once, or a slow writer would lose to a fast one for ever.
            for (long last = Math.max(version, log.list().latest()); version <= last; version++) {
                List<Action> winner = log.actionsIn(log.commitFile(version));
                requireCommutes(winner);
                for (Action action : winner) {
                    if (action.is(Action.DOMAIN) && action.body().text("domain").equals(ROW_IDS)) {
                        lastRowId = lastRowIdIn(action.body());
                    }
                }
            }
        }
        checkpoint(version);
    }

    private boolean redefines() {
        return !base.exists() || metadata != base.metadata();
    }

    private static long lastRowIdIn(Json domain) {
        return Json.parse(domain.text("configuration")).number(LAST_ROW_ID);
    }

    private void requireCommutes(List<Action> winner) {
        // A writer that read nothing could as well have come after this one.
        boolean comesLater = !redefines()
                && !"Serializable".equalsIgnoreCase(metadata.properties().get("delta.isolationLevel"))
                && winner.stream()
                        .anyMatch(action ->
                                action.is(Action.COMMIT_INFO) && action.body().flag("isBlindAppend", false));
        boolean conflicts = !base.exists()
                || winner.stream().anyMatch(action -> switch (action.kind()) {
                    case Action.METADATA, Action.PROTOCOL -> true;
                    case Action.ADD -> !comesLater && wasRead(action);
                    case Action.REMOVE -> removed.contains(new FileEntry(action.body()).path()) || wasRead(action);
                    case Action.TRANSACTION ->
                        actions.stream()
                                .anyMatch(own -> own.is(Action.TRANSACTION)
                                        && own.body()
                                                .text("appId")
                                                .equals(action.body().text("appId")));
                    default -> false;
                });
        if (conflicts) {
            throw TableWrite.conflict(log.context().name());
        }
    }

    private boolean wasRead(Action action) {
        FileEntry file = new FileEntry(action.body());
        return read != null && action.changesRows() && read.test(base.files().getOrDefault(file.key(), file));
    }

    private byte[] content(long version, long lastRowId) {
        List<Action> all = new ArrayList<>();
        Json info = info();
        Metadata next = metadata;
        if (metadata.isOn(Metadata.COMMIT_TIMES)) {
            long time = Math.max(System.currentTimeMillis(), timeBefore(version) + 1);
            info = info.with("inCommitTimestamp", time);
            if (base.exists() && !base.metadata().isOn(Metadata.COMMIT_TIMES)) {
                next = next.withProperty(Metadata.COMMIT_TIMES_SINCE, String.valueOf(version))
                        .withProperty("delta.inCommitTimestampEnablementTimestamp", String.valueOf(time));
            }
        }
        all.add(new Action(Action.COMMIT_INFO, info));
        if (!base.exists() || !protocol.equals(base.protocol())) {
            all.add(new Action(Action.PROTOCOL, protocol.body()));
        }
        if (redefines()) {
            all.add(new Action(Action.METADATA, next.body()));
        }
        all.addAll(protocol.features().contains(Protocol.ROW_TRACKING) ? withRowIds(version, lastRowId) : actions);
        return all.stream()
                .map(action -> action.line() + "\n")
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.UTF_8);
    }

    private Json info() {
        return Json.EMPTY
                .with("timestamp", System.currentTimeMillis())
                .with("userName", log.context().session().user())
                .with("operation", operation)
                .with("operationParameters", parameters)
                .with("readVersion", base.exists() ? base.version() : null)
                .with(
                        "isBlindAppend",
                        read == null
                                && !redefines()
                                && actions.stream()
                                        .allMatch(action -> action.is(Action.ADD) || action.is(Action.TRANSACTION)))
                .with("operationMetrics", metrics)
                .with("engineInfo", "Graft")
                .with("txnId", id);
    }

    private long timeBefore(long version) {
        if (version == 0) {
            return 0;
        }
        Json info = log.commitInfo(version - 1);
        Location file = log.commitFile(version - 1);
        return info.has("inCommitTimestamp")
                ? info.number("inCommitTimestamp")
                : DeltaErrors.reading(file, () -> log.storage().status(file))
                        .orElseThrow()
                        .modified()
                        .toEpochMilli();
    }

    private List<Action> withRowIds(long version, long lastBefore) {
        List<Action> numbered = new ArrayList<>();
        long last = lastBefore;
        for (Action action : actions) {
            Json body = action.body();
            if (action.is(Action.ADD) && !body.has("baseRowId")) {
                body = body.with("baseRowId", last + 1).with("defaultRowCommitVersion", version);
                last += new FileEntry(body).statistics().number("numRecords");
            }
            numbered.add(new Action(action.kind(), body));
        }
        if (last != lastBefore) {
            numbered.add(new Action(
                    Action.DOMAIN,
                    Json.EMPTY
                            .with("domain", ROW_IDS)
                            .with("configuration", Json.print(Map.of(LAST_ROW_ID, last)))
                            .with("removed", false)));
        }
        return numbered;
    }

    /** Whether the file is this commit. A lost answer, or a repeated request, can hide that it is, so the file is asked. */
    private boolean tryToWrite(Location file, byte[] content) {
        mayHaveCommitted = true;
        try {
            mayHaveCommitted = log.storage().createIfAbsent(file, content) || holds(file, content);
        } catch (IOException failure) {
            try {
                mayHaveCommitted = holds(file, content);
            } catch (IOException alsoUnreadable) {
                if (file.isLocal() && alsoUnreadable instanceof NoSuchFileException) {
                    mayHaveCommitted = false;
                    throw DeltaErrors.unwritable(file, failure);
                }
                throw new GraftException(
                        "COMMIT_OUTCOME_UNKNOWN",
                        "It is not known whether " + file.display() + " was written: " + failure
                                + ". Its data files are kept. Look at DESCRIBE HISTORY before you run the statement again.",
                        failure);
            }
        }
        return mayHaveCommitted;
    }

    private boolean holds(Location file, byte[] content) throws IOException {
        try (InputStream in = log.storage().newStream(file, 0)) {
            return Arrays.equals(in.readNBytes(content.length + 1), content);
        }
    }

    /** The commit stands whatever happens here. */
    private void checkpoint(long version) {
        try {
            if (version > 0 && version % Math.max(1, metadata.number(Metadata.CHECKPOINT_INTERVAL, 10)) == 0) {
                new Checkpoints(log).write(log.at(version));
            }
        } catch (IOException | GraftException e) {
            log.context()
                    .session()
                    .warn("Version " + version + " is committed, but its checkpoint was not written: "
                            + e.getMessage());
        }
    }
}
