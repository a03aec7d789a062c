package dev.graftsql.connector.delta.sql;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.TokenCursor;
import java.util.List;
import java.util.function.Supplier;

/** Refuses by name the statements that Delta has and Graft lacks, which would otherwise be called bad syntax. */
final class LackingStatements {
    /** Some words before a table's name, and perhaps some after it. */
    private record Form(String before, String after, String name) {
        boolean begins(TokenCursor tokens) {
            return tokens.accept(before.split(" ")) && (after.isEmpty() || skipsTo(tokens, after.split(" ")));
        }

        private static boolean skipsTo(TokenCursor tokens, String... words) {
            do {
                if (tokens.atEnd()) {
                    return false;
                }
                tokens.skip();
            } while (tokens.accept("."));
            return tokens.sees(words);
        }
    }

    private static final List<Form> FORMS = List.of(
            new Form("CONVERT TO DELTA", "", "CONVERT TO DELTA"),
            new Form("REORG TABLE", "", "REORG TABLE"),
            new Form("GENERATE symlink_format_manifest", "", "GENERATE symlink_format_manifest"),
            new Form("OPTIMIZE", "ZORDER", "ZORDER BY"),
            new Form("OPTIMIZE", "WHERE", "OPTIMIZE ... WHERE"),
            new Form("VACUUM", "LITE", "VACUUM ... LITE"),
            new Form("VACUUM", "USING INVENTORY", "VACUUM ... USING INVENTORY"),
            new Form("ALTER TABLE", "DROP FEATURE", "DROP FEATURE"),
            new Form("CREATE TABLE", "SHALLOW CLONE", "CLONE"),
            new Form("CREATE TABLE IF NOT EXISTS", "SHALLOW CLONE", "CLONE"),
            new Form("CREATE OR REPLACE TABLE", "SHALLOW CLONE", "CLONE"));

    private LackingStatements() {}

    /** Each cursor is at the statement's start. */
    static void refuse(Supplier<TokenCursor> statement) {
        for (Form form : FORMS) {
            if (form.begins(statement.get())) {
                throw GraftException.unsupported("Delta's " + form.name());
            }
        }
    }
}
