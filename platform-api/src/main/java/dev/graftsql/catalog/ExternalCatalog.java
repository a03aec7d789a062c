package dev.graftsql.catalog;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.Extension;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A backend: where one catalog's objects are stored. The test kit's {@code ExternalCatalogContract} checks all that is
 * promised here.
 *
 * <p>A backend stores metadata only. It never moves or deletes data files, which the engine looks after, and it need
 * not create the database {@code default}. It is called from many threads at once, and each read sees every change
 * that was applied before it, by any process. When its store cannot be reached it throws a {@link GraftException} with
 * the condition {@code CATALOG_UNAVAILABLE}, and works again once the store is back.
 */
public interface ExternalCatalog extends AutoCloseable {
    /**
     * The keys of all objects of a kind under a parent, in any order; empty if the parent does not exist.
     *
     * @param parent their {@link ObjectKey#parent()}: null for databases
     */
    List<ObjectKey> list(ObjectKind kind, @Nullable ObjectKey parent);

    /**
     * The objects that exist among these keys, in any order. The keys are distinct, and share their kind and parent;
     * there may be very many.
     */
    List<CatalogObject> read(List<ObjectKey> keys);

    /**
     * Applies changes durably, or throws the error that the first impossible one makes.
     *
     * <p>A list of several changes holds only partitions of one table, each at most once, with one action and no
     * rename. A backend checks them all before it applies any. It may then apply them in batches, since the engine
     * completes a list that a failure cut short.
     */
    void apply(List<CatalogChange> changes);

    /**
     * Whether the content outlasts this instance, so that opening the backend again with the same options finds it.
     * If not, the engine copies the content when the backend's bundle is upgraded.
     */
    default boolean isPersistent() {
        return true;
    }

    /**
     * For a catalog whose tables are its own, such as a SQL database's: the {@code TableProvider} that opens, creates and
     * drops all of them. The engine then {@linkplain #apply applies} no change for what the provider does.
     */
    @Experimental
    default Optional<? extends Extension> tableProvider() {
        return Optional.empty();
    }

    /** Releases connections and files. Called once, after the last statement that used this backend has ended. */
    @Override
    void close();

    /** One object, if it exists. */
    default Optional<CatalogObject> find(ObjectKey key) {
        return read(List.of(key)).stream().findFirst();
    }

    /** A database, if it exists. */
    default Optional<Database> database(String name) {
        return find(ObjectKey.database(name)).map(Database.class::cast);
    }

    /** A table or view, if it exists. */
    default Optional<Table> table(String database, String name) {
        return find(ObjectKey.table(database, name)).map(Table.class::cast);
    }
}
