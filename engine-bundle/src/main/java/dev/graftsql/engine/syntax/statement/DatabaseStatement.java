package dev.graftsql.engine.syntax.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement about catalogs or databases. */
public sealed interface DatabaseStatement extends CatalogStatement {
    /** {@code ALTER CATALOG ... USING}. */
    record AlterCatalog(String catalog, String backend, Map<String, String> options, boolean copyMetadata)
            implements DatabaseStatement {}

    /** {@code ALTER DATABASE} and {@code COMMENT ON DATABASE}. What is null or empty stays as it is. */
    record AlterDatabase(
            List<String> name,
            Map<String, String> set,
            List<String> unset,
            @Nullable String location,
            @Nullable String comment)
            implements DatabaseStatement, Named {}

    /** {@code CREATE CATALOG}. */
    record CreateCatalog(String catalog, String backend, Map<String, String> options, boolean ifNotExists)
            implements DatabaseStatement {}

    /** {@code CREATE DATABASE}. */
    record CreateDatabase(
            List<String> name,
            boolean ifNotExists,
            String comment,
            @Nullable String location,
            Map<String, String> properties)
            implements DatabaseStatement, Named {}

    /** {@code DESCRIBE DATABASE}. */
    record DescribeDatabase(List<String> name, boolean extended) implements DatabaseStatement, Named {}

    /** {@code DROP CATALOG}. */
    record DropCatalog(String catalog, boolean ifExists) implements DatabaseStatement {}

    /** {@code DROP DATABASE}. */
    record DropDatabase(List<String> name, boolean ifExists, boolean cascade) implements DatabaseStatement, Named {}

    /** {@code SET CATALOG}. */
    record SetCatalog(String catalog) implements DatabaseStatement {}

    /** {@code SHOW CATALOGS}. */
    record ShowCatalogs(@Nullable String pattern, boolean extended) implements DatabaseStatement {}

    /** {@code SHOW CURRENT DATABASE}. */
    record ShowCurrentDatabase() implements DatabaseStatement {}

    /** {@code SHOW DATABASES}. */
    record ShowDatabases(List<String> in, @Nullable String pattern) implements DatabaseStatement {}

    /** {@code USE}. */
    record Use(List<String> name) implements DatabaseStatement, Named {}
}
