package dev.graftsql.engine.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Literal;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.policy.Access;
import dev.graftsql.policy.RelationPolicy;
import dev.graftsql.policy.RelationReference;
import dev.graftsql.policy.Restriction;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every way to a path asks the policies, before a byte of it is read or written. */
class PathPolicyTest {
    @TempDir
    Path folder;

    private final class ClosedFolder implements RelationPolicy {
        @Override
        public Restriction restrict(RelationReference relation, SessionContext session) {
            check(relation.locations());
            return Restriction.NONE;
        }

        @Override
        public void authorize(Access access, SessionContext session) {
            check(List.of(access.toString()));
        }

        private void check(List<String> locations) {
            if (locations.stream().anyMatch(location -> location.contains(folder.toString()))) {
                throw new GraftException("INSUFFICIENT_PRIVILEGES", "The folder is closed.");
            }
        }
    }

    @Test
    void aRestrictedRelationHasNoMetadataColumns() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("p=secret")).resolve("a.txt"), "a");
        RelationPolicy masking = (_, _) -> new Restriction(null, Map.of("p", Literal.of("hidden")));
        try (TestSession session = TestPlatform.shared().sessionWith(masking)) {
            session.assertRows("SELECT * FROM text.`" + folder + "`", "a|hidden");
            for (String column : List.of("_metadata.file_path", "`#file`", "t._metadata")) {
                session.assertFails(
                        "UNRESOLVED_COLUMN.WITH_SUGGESTION", "SELECT " + column + " FROM text.`" + folder + "` t");
            }
        }
    }

    @Test
    void readsAndWritesAreRefused() throws IOException {
        // Reading this file would fail with another error, which would show some of its content.
        Path secret = Files.writeString(folder.resolve("secret.csv"), "a,b\n\"secret");
        try (TestSession session = TestPlatform.shared().session()) {
            session.graft().extend(extensions -> extensions.injectRelationPolicy(new ClosedFolder()));
            for (String sql : List.of(
                    "SELECT * FROM '%s/secret.csv'",
                    "SELECT * FROM '%s/*.csv'",
                    "DESCRIBE '%s/secret.csv'",
                    "SELECT * FROM read_csv('%s')",
                    "SELECT * FROM read_json('%s')",
                    "SELECT * FROM read_parquet('%s')",
                    "DESCRIBE SELECT * FROM read_csv('%s')",
                    "SELECT * FROM text.`%s`",
                    "SELECT * FROM parquet.`file://%s`",
                    "CREATE TEMP VIEW v USING parquet OPTIONS (path '%s')",
                    "COPY (SELECT 1) TO '%s/out.csv'",
                    "INSERT OVERWRITE DIRECTORY '%s' USING json SELECT 1")) {
                session.assertFails("INSUFFICIENT_PRIVILEGES", sql.replace("%s", folder.toString()));
            }
        }
        try (Stream<Path> files = Files.list(folder)) {
            assertEquals(List.of(secret), files.toList());
        }
    }
}
