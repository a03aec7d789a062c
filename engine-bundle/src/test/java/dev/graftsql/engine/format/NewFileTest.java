package dev.graftsql.engine.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.engine.storage.Storages;
import dev.graftsql.format.FileAccess;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.format.NewFile;
import dev.graftsql.internal.ShippedExtensions;
import dev.graftsql.physical.Workers;
import dev.graftsql.storage.Location;
import dev.graftsql.type.StructType;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files that connectors write. */
class NewFileTest {
    private final FileAccess files = new StatementFiles(
            TestFiles.FORMATS,
            new Storages(List.of(), ShippedExtensions.NONE, TestFiles.SETTINGS, () -> TestFiles.SETTINGS),
            options -> FormatOptions.of(options, ZoneOffset.UTC));

    @TempDir
    Path folder;

    @Test
    void rowsKeepTheirOrderWheneverTheirPartsAreEncoded() {
        StructType schema = RandomRows.schema(RandomRows.FLAT_TYPES);
        for (int seed = 0; seed < 4; seed++) {
            RandomRows random = new RandomRows(seed);
            var rows = random.rows(schema, 2100);
            Path path = folder.resolve("new/" + seed + ".parquet");
            Map<String, String> options = Map.of("parquet.block.row.count.limit", "128");
            try (NewFile file =
                    files.create(Location.of(path), "parquet", schema, options, new Erratic(new Random(seed)))) {
                for (int from = 0; from < rows.size(); from += 300) {
                    file.write(random.encoded(schema, rows.subList(from, from + 300)));
                }
                file.finish();
                assertThat(file.rows()).isEqualTo(rows.size());
            }
            TestFiles.assertSameRows(rows, TestFiles.rows(TestFiles.parquet(path)), "seed " + seed);
        }
    }

    /** Refuses some work, does some at once, and does the rest only when it is waited for. */
    private record Erratic(Random random) implements Workers {
        @Override
        public <T> Optional<Job<T>> tryStart(long bytes, Supplier<T> work) {
            if (random.nextInt(4) == 0) {
                return Optional.empty();
            }
            Optional<T> early = random.nextBoolean() ? Optional.of(work.get()) : Optional.empty();
            return Optional.of(new Job<>() {
                @Override
                public boolean isDone() {
                    return early.isPresent();
                }

                @Override
                public T await() {
                    return early.orElseGet(work);
                }
            });
        }
    }
}
