package dev.graftsql.cli.shell;

import dev.graftsql.GraftSession;
import dev.graftsql.SqlToken;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.base.TextTable;
import dev.graftsql.storage.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;

/**
 * The start of a local path, as it stands before the cursor: in a string, in the backticks of {@code format.`path`}, or after {@code .read}.
 *
 * @param quote what opened it; empty after {@code .read}
 */
record TypedPath(String quote, String typed) {
    private static final Pattern READ = Pattern.compile("(?i)\\s*\\.read\\h++(?!['\"])([^\\n]*)");
    private static final Pattern FORMAT =
            Pattern.compile(SqlCompleter.BEFORE_TABLE + "\\w+\\.\\z", Pattern.CASE_INSENSITIVE);

    static Optional<TypedPath> atEndOf(String text, GraftSession session) {
        Matcher read = READ.matcher(text);
        if (read.matches()) {
            return Optional.of(new TypedPath("", read.group(1)));
        }
        List<SqlToken> tokens = session.tokenize(text);
        if (tokens.isEmpty() || tokens.getLast().kind() != SqlToken.Kind.UNCLOSED) {
            return Optional.empty();
        }
        int start = tokens.getLast().start();
        char quote = text.charAt(start);
        boolean isPath = quote == '\''
                || quote == '"'
                || (quote == '`' && FORMAT.matcher(text).region(0, start).find());
        return isPath ? Optional.of(new TypedPath(String.valueOf(quote), text.substring(start + 1))) : Optional.empty();
    }

    /** A folder's name ends in a slash, and a file's in the closing quote unless that follows the cursor. Hidden names need their dot typed. */
    List<Candidate> candidates(String afterCursor) {
        String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
        String start = plain(typed.substring(folder.length()));
        String closing = afterCursor.startsWith(quote) ? "" : quote;
        try (Stream<Path> files = Files.list(
                Location.parse(folder.isEmpty() ? "." : plain(folder)).toPath())) {
            List<Candidate> candidates = new ArrayList<>();
            files.forEach(file -> {
                String name = String.valueOf(file.getFileName());
                if (name.startsWith(start)
                        && (!start.isEmpty() || !name.startsWith("."))
                        && name.equals(TextTable.escape(name))) {
                    String end = Files.isDirectory(file) ? "/" : "";
                    candidates.add(new Candidate(
                            folder + written(name) + (end.isEmpty() ? closing : end),
                            name + end,
                            null,
                            null,
                            null,
                            null,
                            false));
                }
            });
            return candidates;
        } catch (IOException | UncheckedIOException | GraftException _) {
            // Half-typed text names much that is no local folder.
            return List.of();
        }
    }

    private String written(String name) {
        return switch (quote) {
            case "" -> name;
            case "`" -> name.replace("`", "``");
            default -> name.replace("\\", "\\\\").replace(quote, "\\" + quote);
        };
    }

    private String plain(String text) {
        return switch (quote) {
            case "" -> text;
            case "`" -> text.replace("``", "`");
            default -> text.replaceAll("\\\\(.)", "$1");
        };
    }
}
