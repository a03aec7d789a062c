package dev.graftsql.catalog;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What an {@link ExternalCatalogProvider} is told about the catalog that it opens. */
public interface CatalogConfiguration {
    /** The catalog's name in SQL, in lower case, such as {@code spark_catalog}. */
    String catalogName();

    /** The statement's {@code OPTIONS}, with keys in lower case. A provider should refuse those it does not know. */
    Map<String, String> options();

    /** Whether a statement is just now giving the catalog this backend. If not, a store that is missing has been lost. */
    default boolean isNew() {
        return true;
    }

    /** The platform's home folder, if it has one. */
    Optional<Path> home();

    /** A setting that the platform was started with, such as {@code hive.metastore.uris}. */
    Optional<String> setting(String key);
}
