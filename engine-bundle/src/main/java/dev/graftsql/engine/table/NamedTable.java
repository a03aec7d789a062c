package dev.graftsql.engine.table;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.backend.CatalogEditor;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.engine.home.Workspace;
import dev.graftsql.engine.syntax.Options;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.format.FileAccess;
import dev.graftsql.storage.Location;
import dev.graftsql.table.PartitionField;
import dev.graftsql.table.TableContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a provider is told of a table, and its way to the table's record. */
record NamedTable(
        Tables tables,
        List<String> name,
        Table table,
        Map<String, String> options,
        @Nullable Table old,
        List<PartitionField> partitioning,
        boolean isRestricted)
        implements TableContext {

    @Override
    public Optional<String> option(String key) {
        return Options.get(options, key).or(() -> Options.get(table.options(), key));
    }

    @Override
    public Optional<Table> replaced() {
        return Optional.ofNullable(old);
    }

    @Override
    public boolean ownsLocation() {
        return !name.isEmpty()
                && tables.folders()
                        .mayDelete(new Target(TableName.of(name), replaced().orElse(table)));
    }

    @Override
    public SessionContext session() {
        SessionContext session = tables.catalog().environment().session().get();
        return isRestricted ? session.asOpened() : session;
    }

    @Override
    public FileAccess files() {
        Workspace workspace = tables.catalog().shared().workspace();
        try {
            if (!table.location().isEmpty() && workspace.isTemporary(table.location())) {
                workspace.prepare();
            }
        } catch (IOException e) {
            throw FileErrors.unwritable(Location.parse(table.location()), e);
        }
        return tables.folders().access();
    }

    @Override
    public void store(Table definition) {
        edit(editor -> {
            if (old == null) {
                editor.create(definition);
            } else {
                editor.replace(new Target(TableName.of(name), old).current(editor), definition);
            }
        });
    }

    @Override
    public void update(UnaryOperator<Table> change) {
        edit(editor -> {
            Table now = editor.table(TableName.of(name));
            editor.replace(now, change.apply(now));
        });
    }

    @Override
    public void updatePointer(UnaryOperator<Table> change) {
        edit(editor -> {
            CatalogEditor keeper = editor.keeperOf(TableName.of(name));
            Table now = keeper.table(TableName.of(name));
            keeper.replace(now, change.apply(now));
        });
        // An edit of its own, since a retry must not make the change twice.
        edit(editor -> {
            CatalogEditor keeper = editor.keeperOf(TableName.of(name));
            if (keeper != editor) {
                Table copy = editor.table(TableName.of(name));
                Table kept = keeper.table(TableName.of(name));
                editor.replace(
                        copy,
                        copy.withProperties(kept.properties())
                                .withSchema(kept.schema())
                                .withComment(kept.comment()));
            }
        });
    }

    @Override
    public void updatePartitions(BiFunction<Table, List<Partition>, List<Partition>> change) {
        edit(editor -> {
            Table now = editor.table(TableName.of(name));
            List<Partition> present = editor.partitions(now);
            Map<List<String>, Partition> left = new HashMap<>();
            present.forEach(partition -> left.put(partition.values(), partition));
            List<CatalogChange> creations = new ArrayList<>();
            List<CatalogChange> replacements = new ArrayList<>();
            for (Partition wanted : change.apply(now, present)) {
                Partition before = left.remove(wanted.values());
                if (before == null) {
                    creations.add(CatalogChange.create(wanted));
                } else if (!before.equals(wanted)) {
                    replacements.add(CatalogChange.replace(before, wanted));
                }
            }
            editor.apply(creations);
            editor.apply(replacements);
            editor.apply(left.values().stream().map(CatalogChange::drop).toList());
        });
    }

    @Override
    public void forget() {
        edit(editor -> editor.drop(editor.table(TableName.of(name))));
    }

    private void edit(Consumer<CatalogEditor> edit) {
        if (!name.isEmpty() && tables.ownProvider(name).isEmpty()) {
            tables.catalog().edit(name.getFirst(), edit);
        }
    }

    /** Also across statements, so that the cache knows a table again. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NamedTable that
                && name.equals(that.name)
                && table.equals(that.table)
                && options.equals(that.options)
                && isRestricted == that.isRestricted;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    /** No options, since they may hold secrets. */
    @Override
    public String toString() {
        return String.join(".", name);
    }
}
