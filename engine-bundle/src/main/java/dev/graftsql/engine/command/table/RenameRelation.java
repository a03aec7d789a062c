package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.catalog.Locations;
import dev.graftsql.engine.catalog.Names;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.catalog.TableStorage;
import dev.graftsql.engine.catalog.TemporaryView;
import dev.graftsql.engine.catalog.TemporaryViews;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.Execution;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Target;
import dev.graftsql.engine.write.Journal;
import dev.graftsql.engine.write.PartitionFolder;
import dev.graftsql.engine.write.TableFiles;
import dev.graftsql.engine.write.Transaction;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.type.Identifiers;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * {@code ALTER TABLE ... RENAME TO} and {@code ALTER VIEW ... RENAME TO}. A managed table's files are linked into the
 * new folder and removed from the old one, both decided by the one change of the catalog.
 */
public record RenameRelation(List<String> name, List<String> newName, boolean view) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        if (declare.catalog().temporaryViews().find(name).isPresent()) {
            return declare.temporaryView(Access.Action.ALTER, name);
        }
        List<String> to = renamed(declare.catalog()).parts();
        return Accesses.both(
                declare.relation(Access.Action.ALTER, name).stream()
                        .map(access -> access.renamingTo(to))
                        .toList(),
                declare.object(
                        Access.Action.CREATE,
                        view ? Access.Target.VIEW : Access.Target.TABLE,
                        to,
                        newFolder(declare.catalog())));
    }

    /** Where a managed table's files go; nothing else has any to move. */
    private @Nullable String newFolder(StatementCatalog catalog) {
        TableName to = renamed(catalog);
        return catalog.findTable(catalog.tableName(name))
                .filter(table -> table.kind() == TableKind.MANAGED)
                .map(_ -> Locations.resolve(
                        catalog.reader(to.catalog()).database(to.parent()).location(), to.name()))
                .orElse(null);
    }

    @Override
    public void apply(Execution execution) {
        StatementCatalog catalog = execution.catalog();
        TemporaryView temporary = catalog.temporaryViews().find(name).orElse(null);
        if (temporary != null) {
            renameTemporary(execution, temporary);
            return;
        }
        Target old = execution.relation(name, view);
        TableName to = renamed(catalog);
        Names.requireValid(to.name());
        TableCreation.isTaken(execution, to, false);
        execution.storage().settle(old.table());
        boolean moves = old.table().kind() == TableKind.MANAGED;
        String location = moves
                ? Locations.resolve(
                        catalog.reader(to.catalog()).database(to.parent()).location(), to.name())
                : old.table().location();
        Runnable rename = () -> catalog.edit(to.catalog(), editor -> {
            Table now = old.current(editor);
            editor.replace(now, now.withName(to.database(), to.name()).withLocation(location));
        });
        if (moves && !Locations.real(location).equals(Locations.real(old.table().location()))) {
            move(execution, old, new Target(to, old.table().withLocation(location)), rename);
        } else {
            rename.run();
        }
    }

    private static void move(Execution execution, Target old, Target next, Runnable rename) {
        TableStorage storage = execution.storage();
        storage.requireReplaceable(old.folder());
        UnaryOperator<Path> moved = path -> next.folder().resolve(old.folder().relativize(path));
        try (Transaction leaving = storage.begin(old.folder());
                Transaction arriving = storage.begin(next.folder())) {
            leaving.commit(Journal.Intent.DROP, storage.identity(old.name()), removals -> {
                List<Partition> partitions = DropRelation.removeAll(execution, old, removals);
                // Asked before the second lock is taken, or two renames into each other could wait for ever.
                TableCreation.isTaken(execution, next.name(), false);
                Map<Path, Path> links = new LinkedHashMap<>();
                TableFiles.all(old.folder()).forEach(file -> links.put(arriving.link(file), moved.apply(file)));
                removals.decideBy(() ->
                        arriving.commit(Journal.Intent.CREATE, storage.identity(next.name()), additions -> {
                            TableCreation.requireVacant(execution, next);
                            links.forEach(additions::add);
                            partitions.stream()
                                    .filter(partition -> Locations.isInside(partition.location(), old.folder()))
                                    .forEach(partition -> additions.putPartition(new PartitionFolder(
                                            partition.values(), moved.apply(Locations.path(partition.location())))));
                            additions.decideBy(rename);
                        }));
            });
        } finally {
            execution.announce(old.name().parts(), old.folder());
        }
    }

    private void renameTemporary(Execution execution, TemporaryView definition) {
        TemporaryViews views = execution.catalog().temporaryViews();
        if (newName.size() > 1 && !(views.isGlobal(name) && views.isGlobal(newName))) {
            throw new GraftException(
                    "TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS",
                    "A temporary view cannot be moved into a database, as " + Identifiers.quote(newName) + " would.");
        }
        List<String> to = views.isGlobal(name) ? List.of(name.getFirst(), newName.getLast()) : newName;
        if (views.find(to).isPresent()) {
            throw new GraftException(
                    "TABLE_OR_VIEW_ALREADY_EXISTS", "The temporary view " + Identifiers.quote(to) + " already exists.");
        }
        views.put(to, definition, false);
        views.drop(name);
    }

    private TableName renamed(StatementCatalog catalog) {
        DatabaseName database = catalog.tableName(name).parent();
        if (newName.size() > 1 && !catalog.tableName(newName).parent().equals(database)) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.TABLE_OPERATION",
                    "RENAME TO cannot move a table or view out of its database " + database + ".");
        }
        return database.child(newName.getLast());
    }
}
