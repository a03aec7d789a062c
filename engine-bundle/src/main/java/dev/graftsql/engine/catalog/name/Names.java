package dev.graftsql.engine.catalog.name;

import dev.graftsql.error.GraftException;
import dev.graftsql.type.Identifiers;
import java.util.Locale;
import java.util.regex.Pattern;

/** The rule for names that become folders, or keys in a metastore. */
public final class Names {
    /** The database that every catalog has. */
    public static final String DEFAULT_DATABASE = "default";

    /** Marks a view in a named catalog whose author's current catalog really was {@code spark_catalog}. */
    public static final String VIEW_CATALOG_PROPERTY = "graft.view.readsDefaultCatalog";

    /** Ends the name of the hidden record that is about to take a table's place. */
    public static final String SUCCESSOR_SUFFIX = "__graft_next";

    private static final int MAX_LENGTH = 128;
    private static final Pattern VALID = Pattern.compile("\\w{1," + MAX_LENGTH + "}");

    private Names() {}

    public static boolean isSuccessor(String name) {
        return name.endsWith(SUCCESSOR_SUFFIX);
    }

    /** The name under which a record is listed. */
    public static String listedAs(String name) {
        return isSuccessor(name) ? name.substring(0, name.length() - SUCCESSOR_SUFFIX.length()) : name;
    }

    public static boolean isValid(String name) {
        return VALID.matcher(name).matches();
    }

    /** Refuses a name for a new catalog, database or table. */
    public static void requireValid(String name) {
        if (!isValid(name)) {
            throw new GraftException(
                    "INVALID_SCHEMA_OR_RELATION_NAME",
                    Identifiers.quote(name) + " is not a valid name: use up to " + MAX_LENGTH
                            + " letters from A to Z, digits and underscores.");
        }
        if (isSuccessor(name.toLowerCase(Locale.ROOT))) {
            throw new GraftException(
                    "INVALID_SCHEMA_OR_RELATION_NAME", "Names that end in " + SUCCESSOR_SUFFIX + " are reserved.");
        }
    }

    public static GraftException noSuchCatalog(String catalog) {
        return new GraftException(
                "CATALOG_NOT_FOUND",
                "There is no catalog " + Identifiers.quote(catalog) + ". CREATE CATALOG adds one.");
    }
}
