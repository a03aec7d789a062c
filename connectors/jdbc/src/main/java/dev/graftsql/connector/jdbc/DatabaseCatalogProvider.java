package dev.graftsql.connector.jdbc;

import dev.graftsql.catalog.CatalogConfiguration;
import dev.graftsql.catalog.ExternalCatalog;
import dev.graftsql.catalog.ExternalCatalogProvider;
import org.osgi.service.component.annotations.Component;

/** {@code CREATE CATALOG ... USING database}. */
@Component
public final class DatabaseCatalogProvider implements ExternalCatalogProvider {
    static final String NAME = "database";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public ExternalCatalog open(CatalogConfiguration configuration) {
        JdbcOptions options = JdbcOptions.ofCatalog(configuration.options());
        if (configuration.isNew()) {
            new Link(options, null, true).close();
        }
        return new DatabaseCatalog(options);
    }
}
