package dev.graftsql.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the API to that of the released commit, except where the changelog names a break. */
final class ReleasedApiTest {
    private static final Path ROOT = Path.of(System.getProperty("graft.root"));

    @TempDir
    Path folder;

    @Test
    void theChangelogNamesEveryBreak() throws IOException, InterruptedException {
        ApiBreaks breaks =
                new ApiBreaks(jar(compile(releasedSources())), jar(ROOT.resolve("platform-api/target/classes")));

        assertThat(breaks.notNamedIn(Files.readString(ROOT.resolve("CHANGELOG.md"))))
                .as(
                        "Undo these breaks, or name each class in backticks under Breaks in CHANGELOG.md, with the upgrade step")
                .isEmpty();
    }

    @Test
    void onlyAClassInBackticksUnderBreaksIsNamed() throws IOException {
        ApiBreaks breaks = new ApiBreaks(
                sample("old", "public interface Scan { void close(); interface Part { int size(); } }"),
                sample("new", "public interface Scan { default void open() {} interface Part { long size(); } }"));

        for (String changelog : List.of(
                "## Breaks\n- Scan changed, unlike `a` and `b`.",
                "## Breaks\n- `ScanTask` and `TableScan` changed.",
                "## Breaks\n## New\n- `Scan.open`")) {
            assertThat(breaks.notNamedIn(changelog))
                    .satisfiesExactly(
                            scan -> assertThat(scan).contains("Scan", "close"),
                            part -> assertThat(part).contains("Scan$Part", "size"));
        }
        assertThat(breaks.notNamedIn("## Breaks\n- `Part` changed.")).hasSize(1);
        assertThat(breaks.notNamedIn("## Breaks\n### API\n- `Scan.close()` is gone."))
                .isEmpty();
    }

    private Path releasedSources() throws IOException, InterruptedException {
        String commit = Files.readString(ROOT.resolve("pom.xml"))
                .replaceFirst("(?s).*<graft.released.commit>(.*)</graft.released.commit>.*", "$1");
        assumeTrue(
                Files.exists(ROOT.resolve(".git")) || Boolean.getBoolean("graft.skipNothing"),
                "The released API comes from Git's history");
        Path archive = folder.resolve("released.zip");
        Process git = new ProcessBuilder(
                        "git", "archive", "--output=" + archive, commit + ":platform-api/src/main/java")
                .directory(ROOT.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(git.waitFor())
                .as("The clone must hold %s: %s", commit, output)
                .isZero();
        Path sources = folder.resolve("released");
        try (FileSystem zip = FileSystems.newFileSystem(archive);
                Stream<Path> entries = Files.walk(zip.getPath(""))) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, sources.resolve(entry.toString()));
            }
        }
        return sources;
    }

    private Path sample(String name, String source) throws IOException {
        Path sources = Files.createDirectory(folder.resolve(name));
        Files.writeString(sources.resolve("Scan.java"), source);
        return jar(compile(sources));
    }

    /** Puts the classes beside their sources. */
    private static Path compile(Path sources) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
        try (Stream<Path> files = Files.walk(sources)) {
            files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(arguments::add);
        }
        run("javac", arguments.toArray(String[]::new));
        return sources;
    }

    private Path jar(Path classes) {
        Path jar = folder.resolve(classes.getFileName() + ".jar");
        run(
                "jar",
                "--create",
                "--no-compress",
                "--no-manifest",
                "--file",
                jar.toString(),
                "-C",
                classes.toString(),
                ".");
        return jar;
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .as(tool)
                .isZero();
    }
}
