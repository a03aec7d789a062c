package dev.graftsql.cli.shell;

import dev.graftsql.CatalogBrowser;
import dev.graftsql.GraftSession;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.base.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jspecify.annotations.Nullable;

/** Offers the words that could stand at the cursor. It asks the catalog each time, so what it offers is never stale. */
record SqlCompleter(GraftSession session) implements Completer {
    private static final List<String> KEYWORDS = List.of("""
            ALL ALTER ANALYZE AND AS ASC BETWEEN BY CACHE CASE CAST CATALOG CATALOGS COLUMNS CREATE CROSS DATABASE DATABASES
            DESC DESCRIBE DISTINCT DROP ELSE END EXCEPT EXISTS EXPLAIN EXTENDED FALSE FROM FULL FUNCTION FUNCTIONS GROUP HAVING
            IN INNER INSERT INSTALL INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT LIKE LIMIT LOCATION NOT NULL OFFSET ON OPTIONS
            OR ORDER OUTER OVER OVERWRITE PARTITION PARTITIONED PIVOT PLUGIN PLUGINS REPLACE RESET RIGHT SELECT SET SHOW SUMMARIZE TABLE
            TABLES TEMPORARY THEN TRUE TRUNCATE UNINSTALL UNION USE USING VALUES VIEW VIEWS WHEN WHERE WINDOW WITH""".split("\\s+"));
    private static final String NAME = "(?:\\w++|`[^`]++`)(?:\\.(?:\\w++|`[^`]++`))*+";
    static final String BEFORE_TABLE = "(?:\\b(?:FROM|JOIN|INTO|TABLE|DESCRIBE|SUMMARIZE)|^\\.schema)\\s+";
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS;
    private static final Pattern TABLE_PLACE = Pattern.compile(BEFORE_TABLE + "\\z", FLAGS);
    private static final Pattern QUALIFIER = Pattern.compile("(" + NAME + ")\\.\\z", FLAGS);
    /** A name after a comma may be a table too. One that is not has no columns to offer. */
    private static final Pattern TABLE =
            Pattern.compile("(?:" + BEFORE_TABLE + "|,\\s*)(" + NAME + ")(?=(?:\\s+(?:AS\\s+)?(\\w+))?)", FLAGS);

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        Optional<TypedPath> path = TypedPath.atEndOf(line.line().substring(0, line.cursor()), session);
        if (path.isPresent()) {
            candidates.addAll(path.get().candidates(line.line().substring(line.cursor())));
            return;
        }
        String word = line.word();
        String before = line.line().substring(0, line.cursor() - word.length());
        Matcher qualifier = QUALIFIER.matcher(before);
        if (before.strip().equals(".")) {
            DotCommand.NAMES.forEach(name -> candidates.add(new Candidate(name)));
        } else if (qualifier.find()) {
            String name = qualifier.group(1);
            offer(candidates, "columns", word, () -> columns(line.line(), name));
            offer(
                    candidates,
                    "tables",
                    word,
                    () -> session.catalog().listTables(name).stream()
                            .filter(table -> !table.database().isEmpty())
                            .map(CatalogBrowser.Table::name)
                            .toList());
            offer(candidates, "databases", word, () -> session.catalog().listDatabases(name));
        } else if (TABLE_PLACE.matcher(before).find()) {
            offer(
                    candidates,
                    "tables",
                    word,
                    () -> session.catalog().listTables().stream()
                            .map(CatalogBrowser.Table::name)
                            .toList());
            offer(candidates, "databases", word, () -> session.catalog().listDatabases());
        } else if (before.strip().matches("(?i)USE|\\.tables")) {
            offer(candidates, "databases", word, () -> session.catalog().listDatabases());
        } else {
            offer(candidates, "columns", word, () -> columns(line.line(), null));
            if (!word.isEmpty()) {
                boolean lower = Character.isLowerCase(word.charAt(0));
                offer(
                        candidates,
                        "keywords",
                        word,
                        () -> Stream.concat(KEYWORDS.stream(), session.pluginKeywords().stream())
                                .map(keyword -> lower ? keyword.toLowerCase(Locale.ROOT) : keyword)
                                .toList());
            }
            if (!word.isEmpty() && !before.isBlank()) {
                offer(candidates, "functions", word, () -> session.catalog().listFunctions());
            }
        }
    }

    /** Returns the columns of the tables that the text names, or of the one with this name or alias. */
    private List<String> columns(String text, @Nullable String qualifier) {
        List<String> columns = new ArrayList<>();
        for (Matcher table = TABLE.matcher(text); table.find(); ) {
            String name = table.group(1);
            if (qualifier == null
                    || qualifier.equalsIgnoreCase(table.group(2))
                    || qualifier.equalsIgnoreCase(name)
                    || qualifier.equalsIgnoreCase(name.substring(name.lastIndexOf('.') + 1))) {
                columns.addAll(orNone(() -> session.catalog().listColumns(name).names()));
            }
        }
        return columns;
    }

    private static void offer(List<Candidate> candidates, String group, String word, Supplier<List<String>> names) {
        for (String name : new TreeSet<>(orNone(names))) {
            if (name.regionMatches(true, 0, word, 0, word.length()) && name.equals(TextTable.escape(name))) {
                String written = name.matches("[A-Za-z_]\\w*") ? name : "`" + name.replace("`", "``") + "`";
                candidates.add(new Candidate(written, name, group, null, null, null, group.equals("keywords")));
            }
        }
    }

    /** Half-typed text names much that does not exist. */
    private static List<String> orNone(Supplier<List<String>> names) {
        try {
            return names.get();
        } catch (GraftException _) {
            return List.of();
        }
    }
}
