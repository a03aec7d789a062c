package dev.graftsql.engine.catalog;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.PluginEntry;
import dev.graftsql.catalog.PluginStore;
import dev.graftsql.engine.catalog.backend.CatalogReader;
import dev.graftsql.engine.catalog.name.DatabaseName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One plugin's entries in one database. */
public record PluginEntries(StatementCatalog statement, DatabaseName database, String pluginId) implements PluginStore {
    @Override
    public Optional<String> get(String key) {
        return find(statement.reader(database.catalog()), key).map(PluginEntry::value);
    }

    @Override
    public Map<String, String> entries() {
        Map<String, String> entries = new TreeMap<>();
        statement
                .reader(database.catalog())
                .entries(database, pluginId)
                .forEach(entry -> entries.put(entry.key().name(), entry.value()));
        return Collections.unmodifiableMap(entries);
    }

    @Override
    public boolean compareAndSet(String key, @Nullable String expected, @Nullable String value) {
        return statement.compute(database.catalog(), editor -> {
            editor.database(database);
            PluginEntry present = find(editor, key).orElse(null);
            if (!Objects.equals(present == null ? null : present.value(), expected)) {
                return false;
            }
            if (value != null) {
                PluginEntry entry = PluginEntry.of(database.database(), pluginId, key, value);
                editor.apply(
                        List.of(present == null ? CatalogChange.create(entry) : CatalogChange.replace(present, entry)));
            } else if (present != null) {
                editor.drop(present);
            }
            return true;
        });
    }

    private Optional<PluginEntry> find(CatalogReader reader, String key) {
        return reader.findEntry(database, pluginId, key);
    }
}
