package dev.graftsql.engine.folder;

import dev.graftsql.catalog.Database;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.Catalogs;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.backend.CatalogReader;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.catalog.name.Names;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.engine.folder.commit.TableFiles;
import dev.graftsql.engine.folder.commit.TableMarker;
import dev.graftsql.engine.format.file.GovernedFolders;
import dev.graftsql.engine.home.Workspace;
import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.engine.storage.LocalStorage;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.error.GraftException;
import dev.graftsql.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whose a folder is: Graft's own, a managed table's, another home's, or nobody's in particular. */
final class Ownership {

    private final StatementCatalog catalog;
    private final Workspace workspace;

    Ownership(StatementCatalog catalog) {
        this.catalog = catalog;
        this.workspace = catalog.shared().workspace();
    }

    /** Whether a folder is in one that was made for this managed table: it has the table's name, and no link leads away. */
    boolean isInOwnFolder(Target target, Path folder) {
        Path root = Locations.folder(target.table());
        Path real = Locations.real(root);
        return target.table().kind() == TableKind.MANAGED
                && !Files.isSymbolicLink(root)
                && String.valueOf(real.getFileName())
                        .matches("(?i)" + Pattern.quote(target.name().name()) + "(-\\p{XDigit}{8})?")
                && Locations.real(folder).startsWith(real)
                && !holdsWhatMatters(real)
                && !workspace.isPrivate(real);
    }

    /** Whether dropping or renaming a table is to take its files along, since no other catalog has a claim on them. */
    boolean mayDelete(Target target) {
        Table table = target.table();
        if (table.kind() != TableKind.MANAGED || !Locations.isFolder(table.location())) {
            return false;
        }
        Path real = Locations.real(Locations.folder(table));
        return !holdsWhatMatters(real)
                && !workspace.isPrivate(real)
                && !catalog.isBorrowed(target.name().catalog(), table.location())
                && otherHome(target).isEmpty()
                && !isAlsoInDefaultCatalog(target, real);
    }

    /** Refuses a write, from a copy of a home, to a table that lies outside it and so is still the original's. */
    void requireOurs(Target target) {
        otherHome(target).ifPresent(home -> {
            throw new GraftException(
                    "UNSUPPORTED_INSERT.NOT_ALLOWED",
                    "The files of " + target.name() + " belong to the home " + home
                            + ", of which this one is a copy. CREATE TABLE ... AS makes a table of its own.");
        });
    }

    /** Refuses a place where Graft keeps its own files, or whose files another program's log lists. */
    void requireOpenToWrites(Path place) {
        Path real = Locations.real(place);
        if (workspace.isPrivate(real) || holdsWhatMatters(real)) {
            throw DeletionGuard.refusal(place, "it is, or holds, a home, a warehouse or Graft's own folder");
        }
        GovernedFolders.refuseWrite(
                LocalStorage.INSTANCE, Location.of(Files.isRegularFile(real) ? real.resolveSibling("") : real));
    }

    /** Refuses a folder for a managed table or a database if it is in another managed table's, or holds one. */
    void requireApart(Path folder, @Nullable Target table) {
        Path real = Locations.real(folder);
        Optional<String> other = Optional.ofNullable(table == null ? real : real.getParent())
                .flatMap(this::markedTableAt)
                .or(() -> table == null ? Optional.empty() : markedTableBelow(real))
                .or(() -> table == null
                        ? Optional.empty()
                        : inDatabase(table.name().parent(), real, table))
                .or(() -> inDatabase(
                        new DatabaseName(
                                table == null
                                        ? Catalogs.DEFAULT_CATALOG
                                        : table.name().catalog(),
                                Catalogs.DEFAULT_DATABASE),
                        real,
                        table));
        if (other.isPresent() || workspace.isPrivate(real)) {
            throw new GraftException(
                    "LOCATION_ALREADY_EXISTS",
                    "The folder " + folder + " cannot be used, since it overlaps "
                            + other.map(name -> "that of the managed table " + name)
                                    .orElse("one of Graft's own")
                            + ".");
        }
    }

    /** The managed table of any catalog, other than the given one, whose folder is this one or holds it. */
    Optional<String> managedTableAt(Path folder, @Nullable Target except) {
        Path real = Locations.real(folder);
        Optional<String> marked = markedTableAt(real);
        if (marked.isPresent()) {
            return marked.filter(name -> except == null || !name.equals(markerName(except)));
        }
        // Other programs' tables have no marker.
        for (String name : catalog.shared().names()) {
            CatalogReader reader = catalog.reader(name);
            for (Database database : reader.tableProvider().isPresent() ? List.<Database>of() : reader.databases()) {
                if (Locations.isFolder(database.location())
                        && real.startsWith(Locations.real(Locations.path(database.location())))) {
                    Optional<String> found = inDatabase(new DatabaseName(name, database.name()), real, except);
                    if (found.isPresent()) {
                        return found;
                    }
                }
            }
        }
        return Optional.empty();
    }

    Optional<String> markedTableAt(Path place) {
        return Stream.iterate(Locations.real(place), level -> level != null, Path::getParent)
                .flatMap(level -> TableMarker.of(level).stream())
                .map(TableMarker::table)
                .findFirst();
    }

    TableMarker markerOf(Target target) {
        Path home = workspace.home();
        boolean bound = home != null
                && catalog.shared().isPrivateToHome(target.name().catalog())
                && !Locations.real(Locations.folder(target.table())).startsWith(home);
        return new TableMarker(markerName(target), bound ? String.valueOf(home) : "");
    }

    private static String markerName(Target target) {
        return target.name().database() + "." + target.name().name();
    }

    /** Whether the table that a marker names still has this folder, in the target's catalog or in another home's. */
    boolean isClaimed(TableMarker marker, Target target, Path folder) {
        String[] name = marker.table().split("\\.", 2);
        return otherHome(target).isPresent()
                || (name.length == 2
                        && catalog.findTable(new TableName(target.name().catalog(), name[0], name[1]))
                                .filter(table -> CatalogRecords.isAt(table, folder))
                                .isPresent());
    }

    /** A managed table's folder has its name, so only the tables named as a folder on the way need to be looked up. */
    private Optional<String> inDatabase(DatabaseName database, Path real, @Nullable Target except) {
        CatalogReader reader = catalog.reader(database.catalog());
        String location = reader.findDatabase(database).map(Database::location).orElse("");
        Path base = Locations.isFolder(location) ? Locations.real(Locations.path(location)) : null;
        if (base == null || !real.startsWith(base) || real.equals(base)) {
            return Optional.empty();
        }
        TableName name = database.child(real.getName(base.getNameCount()).toString());
        if (!Names.isValid(name.name())
                || (except != null && markerName(except).equals(name.database() + "." + name.name()))) {
            return Optional.empty();
        }
        return reader.findTable(name)
                .filter(table -> table.kind() == TableKind.MANAGED
                        && Locations.isFolder(table.location())
                        && real.startsWith(Locations.real(Locations.folder(table))))
                .map(_ -> name.database() + "." + name.name());
    }

    private static Optional<String> markedTableBelow(Path folder) {
        try {
            for (Path child : LocalFiles.children(folder)) {
                Optional<String> found = Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)
                                && !isPartition(child)
                                && !child.endsWith(TableFiles.CONTROL_FOLDER)
                        ? TableMarker.of(child).map(TableMarker::table).or(() -> markedTableBelow(child))
                        : Optional.empty();
                if (found.isPresent()) {
                    return found;
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw TableFiles.failure(folder, e);
        }
    }

    /** A home that has been moved, rather than copied, is no longer where its markers say. */
    private Optional<String> otherHome(Target target) {
        String own =
                target.table().kind() == TableKind.MANAGED ? markerOf(target).home() : "";
        return own.isEmpty()
                ? Optional.empty()
                : TableMarker.of(Locations.folder(target.table()))
                        .map(TableMarker::home)
                        .filter(home -> !home.isEmpty()
                                && !home.equals(own)
                                && Files.isDirectory(Workspace.catalogFolder(Path.of(home))));
    }

    /** A backend that the default catalog was copied from, and that has not been told so. */
    private boolean isAlsoInDefaultCatalog(Target target, Path real) {
        TableName name = target.name();
        Catalogs shared = catalog.shared();
        return !shared.store(name.catalog()).equals(shared.store(Catalogs.DEFAULT_CATALOG))
                && catalog.reader(Catalogs.DEFAULT_CATALOG)
                        .findTable(new TableName(Catalogs.DEFAULT_CATALOG, name.database(), name.name()))
                        .filter(table -> table.kind() == TableKind.MANAGED && CatalogRecords.isAt(table, real))
                        .isPresent();
    }

    private boolean holdsWhatMatters(Path real) {
        return Stream.of(
                        catalog.shared().warehouse(),
                        Locations.of(workspace.catalogFolder()),
                        System.getProperty("user.home"))
                .anyMatch(location -> Locations.isInside(Locations.real(location), real));
    }

    private static boolean isPartition(Path folder) {
        return String.valueOf(folder.getFileName()).contains("=");
    }
}
