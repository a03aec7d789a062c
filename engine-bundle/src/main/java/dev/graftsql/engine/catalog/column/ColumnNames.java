package dev.graftsql.engine.catalog.column;

import dev.graftsql.error.GraftException;
import dev.graftsql.setting.Settings;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks and look-ups of the columns that a statement names. */
public final class ColumnNames {
    private ColumnNames() {}

    /** The position of a column, or -1. */
    public static int indexOf(List<String> names, String name, Settings settings) {
        int exact = names.indexOf(name);
        return exact >= 0
                ? exact
                : IntStream.range(0, names.size())
                        .filter(index -> settings.sameName(names.get(index), name))
                        .findFirst()
                        .orElse(-1);
    }

    /** The position of a column that must exist. */
    public static int require(List<String> names, String name, Settings settings, String condition) {
        int index = indexOf(names, name, settings);
        if (index < 0) {
            throw new GraftException(
                    condition,
                    "There is no column " + Identifiers.quote(name) + " among "
                            + names.stream().map(Identifiers::quote).collect(Collectors.joining(", ")) + ".");
        }
        return index;
    }

    public static void requireDistinct(List<String> names, Settings settings) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(settings.caseSensitive() ? name : name.toLowerCase(Locale.ROOT))) {
                throw new GraftException(
                        "COLUMN_ALREADY_EXISTS",
                        "The column " + Identifiers.quote(name) + " appears twice. Give one of them another name.");
            }
        }
    }

    /** Refuses two columns, or two fields of a struct at any depth, with one name. */
    public static void requireDistinct(StructType schema, Settings settings) {
        schema.exists(type -> {
            if (type instanceof StructType struct) {
                requireDistinct(struct.names(), settings);
            }
            return false;
        });
    }
}
