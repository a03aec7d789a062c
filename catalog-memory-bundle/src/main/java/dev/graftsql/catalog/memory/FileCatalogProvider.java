package dev.graftsql.catalog.memory;

import dev.graftsql.catalog.CatalogConfiguration;
import dev.graftsql.catalog.ExternalCatalog;
import dev.graftsql.catalog.ExternalCatalogProvider;
import dev.graftsql.error.GraftException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;
import org.slf4j.LoggerFactory;

/** The backend {@code file}. Its option {@code path} names a folder, by default {@code catalog/NAME} in the home. */
@Component
public final class FileCatalogProvider implements ExternalCatalogProvider {
    private static final String PATH = "path";

    @Override
    public String name() {
        return "file";
    }

    @Override
    public ExternalCatalog open(CatalogConfiguration configuration) {
        for (String option : configuration.options().keySet()) {
            if (!option.equals(PATH)) {
                throw invalid("The file backend has no option `" + option + "`; its only option is `path`.");
            }
        }
        String path = configuration.options().get(PATH);
        if (path == null) {
            Path home = configuration
                    .home()
                    .orElseThrow(() -> invalid("Without a home, the file backend needs the option `path`."));
            return openInHome(home, configuration);
        }
        try {
            return new FileCatalog(
                    configuration.home().orElse(Path.of("")).resolve(path),
                    configuration.home(),
                    configuration.isNew());
        } catch (InvalidPathException e) {
            throw invalid("The option `path` is not a path: " + e.getMessage());
        }
    }

    /** No statement asks for the default catalog, so a file beside the catalogs' folder tells a new home from a damaged one. */
    private static ExternalCatalog openInHome(Path home, CatalogConfiguration configuration) {
        Path used = home.resolve(".graft-home");
        boolean isDefault = configuration.catalogName().equals("spark_catalog");
        FileCatalog catalog = new FileCatalog(
                home.resolve("catalog").resolve(configuration.catalogName()),
                configuration.home(),
                configuration.isNew() || (isDefault && Files.notExists(used)));
        if (isDefault && Files.notExists(used) && Files.isWritable(home)) {
            try {
                Files.write(used, new byte[0]);
            } catch (IOException e) {
                LoggerFactory.getLogger(FileCatalogProvider.class).debug("Cannot write {}", used, e);
            }
        }
        return catalog;
    }

    private static GraftException invalid(String message) {
        return new GraftException("INVALID_CATALOG_OPTION", message);
    }
}
