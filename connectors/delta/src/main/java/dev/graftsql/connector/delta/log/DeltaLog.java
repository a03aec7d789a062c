package dev.graftsql.connector.delta.log;

import dev.graftsql.error.GraftException;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import dev.graftsql.table.TableContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The log of the table in a folder, for one statement. */
public record DeltaLog(Location root, TableContext context, SnapshotCache cache) {
    public static final String FOLDER = "_delta_log";

    private static final Pattern ABSOLUTE = Pattern.compile("(?:[A-Za-z][A-Za-z0-9+.-]+:)?/");

    /** A listing may miss a file that was made meanwhile, and still see the next. */
    private static final int LISTINGS = 3;

    public static boolean isIn(Location root, Storage storage) throws IOException {
        return LogListing.of(storage.list(root.resolve(FOLDER))).latest() >= 0;
    }

    public Location folder() {
        return root.resolve(FOLDER);
    }

    public Storage storage() {
        return context.files().storage(root);
    }

    Location commitFile(long version) {
        return fileOf(version, "json");
    }

    Location fileOf(long version, String ending) {
        return folder().resolve(String.format(Locale.ROOT, "%020d.%s", version, ending));
    }

    /** Where a path of the log leads. */
    public Location locate(String path) {
        if (!ABSOLUTE.matcher(path).lookingAt()) {
            return root.resolve(path);
        }
        return Location.parse(
                path.startsWith("/") && !root.isLocal() ? root.scheme() + "://" + root.authority() + path : path);
    }

    /** The same for a file that is to be read. The policies have judged only the table's folder. */
    public Location readable(String path) {
        return readables().apply(path);
    }

    /** The same for many files, with what they share looked up once. */
    public Function<String, Location> readables() {
        if (context.session().isAdmin()) {
            return this::locate;
        }
        Storage storage = storage();
        Location real = storage.real(root);
        return path -> {
            Location file = locate(path);
            if (!file.startsWith(root) || !storage.real(file).startsWith(real)) {
                throw new GraftException(
                        "INSUFFICIENT_PRIVILEGES",
                        "The Delta table at " + root.display()
                                + " has files outside its folder, so only an admin may read it.");
            }
            return file;
        };
    }

    public LogListing list() {
        return LogListing.of(DeltaErrors.reading(folder(), () -> storage().list(folder())));
    }

    /** False if the table has been deleted since, and perhaps another made in its folder. */
    boolean stillHas(Snapshot snapshot) {
        return DeltaErrors.reading(folder(), () -> storage().list(folder())).contains(snapshot.newest());
    }

    /** {@link Snapshot#none} if there is no table. */
    public Snapshot latest() {
        for (int attempt = 1; ; attempt++) {
            LogListing listing = list();
            if (listing.latest() < 0) {
                return Snapshot.none();
            }
            Optional<LogListing.Segment> segment = listing.segment(listing.latest());
            if (segment.isPresent()) {
                Snapshot snapshot = read(segment.get());
                cache.keep(root, segment.get(), snapshot);
                return snapshot;
            }
            if (attempt == LISTINGS) {
                throw DeltaErrors.corrupt(folder().display() + " lacks a commit before version " + listing.latest());
            }
        }
    }

    public Snapshot at(long version) {
        LogListing listing = list();
        return read(Optional.of(version)
                .filter(wanted -> wanted >= 0 && wanted <= listing.latest())
                .flatMap(listing::segment)
                .orElseThrow(() -> new GraftException(
                        "DELTA_VERSION_NOT_FOUND",
                        "The table has no version " + version + ". Its log has " + listing.earliest() + " to "
                                + listing.latest() + ".")));
    }

    private Snapshot read(LogListing.Segment segment) {
        SnapshotCache.Entry known = cache.find(root)
                .filter(entry -> segment.continues(entry.segment()))
                .orElse(null);
        if (known != null && known.segment().version() == segment.version()) {
            return known.snapshot();
        }
        Snapshot.Replay replay = known == null ? new Snapshot.Replay() : new Snapshot.Replay(known.snapshot());
        if (known == null) {
            segment.checkpoint().forEach(part -> new Checkpoints(this).read(part, replay));
        }
        segment.commits().stream()
                .skip(known == null ? 0 : known.segment().commits().size())
                .forEach(commit -> actionsIn(commit.location()).forEach(replay));
        return replay.at(segment);
    }

    public List<Action> actionsOf(long version) {
        return actionsIn(commitFile(version));
    }

    public List<Action> actionsIn(Location file) {
        List<Action> actions = new ArrayList<>();
        scan(file, line -> {
            actions.addAll(Action.in(line));
            return true;
        });
        return actions;
    }

    /** Empty if the commit has none. */
    public Json commitInfo(long version) {
        List<Json> found = new ArrayList<>();
        scan(
                commitFile(version),
                line -> !(line.has(Action.COMMIT_INFO) && found.add(line.object(Action.COMMIT_INFO))));
        return found.isEmpty() ? Json.EMPTY : found.getFirst();
    }

    private void scan(Location file, Predicate<Json> lines) {
        context.session().checkCancelled();
        DeltaErrors.reading(file, () -> {
            try (InputStream in = storage().newStream(file, 0)) {
                Json.read(in, lines);
                return file;
            }
        });
    }

    /** Call it when the table is deleted. */
    public void forget() {
        cache.forget(root);
    }
}
