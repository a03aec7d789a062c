package dev.graftsql.cli;

import dev.graftsql.CatalogBrowser;
import dev.graftsql.GraftSession;
import dev.graftsql.QueryResult;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.base.TextTable;
import dev.graftsql.type.Identifiers;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The shell's {@code .tables} and {@code .schema}. They ask as the session's user, so policies apply. */
record CatalogListing(GraftSession session, Consumer<String> printer, BooleanSupplier cancelled) {
    /** Those of a database, or else of the current one with the temporary views. */
    void tables(String database) {
        List<CatalogBrowser.Table> tables = database.isEmpty()
                ? session.catalog().listTables()
                : session.catalog().listTables(database).stream()
                        .filter(table -> !table.database().isEmpty())
                        .toList();
        int width = tables.stream()
                .mapToInt(table -> TextTable.width(shown(table)))
                .max()
                .orElse(0);
        for (CatalogBrowser.Table table : tables) {
            String kind = table.isTemporary() ? "temporary view" : table.isView() ? "view" : "table";
            printer.accept(shown(table) + " ".repeat(width - TextTable.width(shown(table)) + 2) + kind);
        }
        if (tables.isEmpty()) {
            printer.accept("There are no tables.");
        }
    }

    /** That of a table or view, or else of all that {@link #tables} lists, where one that fails does not hide the rest. */
    void schema(String name) {
        if (!name.isEmpty()) {
            print(definition(name));
            return;
        }
        List<CatalogBrowser.Table> tables = session.catalog().listTables();
        for (CatalogBrowser.Table table : tables) {
            if (cancelled.getAsBoolean()) {
                printer.accept("Cancelled.");
                return;
            }
            try {
                print(definition(
                        table.database().isEmpty()
                                ? Identifiers.quoteIfNeeded(table.name())
                                : Identifiers.quoteIfNeeded(table.database()) + "."
                                        + Identifiers.quoteIfNeeded(table.name())));
            } catch (GraftException e) {
                printer.accept("-- " + shown(table) + ": " + ErrorReport.of(e));
            }
        }
        if (tables.isEmpty()) {
            printer.accept("There are no tables.");
        }
    }

    /** What has no statement to show, as a temporary view, still has columns. */
    private String definition(String name) {
        try (QueryResult result =
                session.prepare("SHOW CREATE TABLE " + checked(name)).execute()) {
            return String.valueOf(result.collect().getFirst().get(0)).strip() + ";";
        } catch (GraftException _) {
            return session.catalog().listColumns(name).fields().stream()
                    .map(column -> "--   " + Identifiers.quoteIfNeeded(column.name()) + " "
                            + column.type().sql())
                    .collect(Collectors.joining("\n", "-- " + name + " has the columns\n", ""));
        }
    }

    /** The browser refuses text that is more than a name. */
    private String checked(String name) {
        var _ = session.catalog().unrecorded().tableExists(name);
        return name;
    }

    private void print(String text) {
        text.lines().map(TextTable::escape).forEach(printer);
    }

    private static String shown(CatalogBrowser.Table table) {
        return TextTable.escape(table.name());
    }
}
