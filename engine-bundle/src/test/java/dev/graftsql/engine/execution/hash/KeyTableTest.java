package dev.graftsql.engine.execution.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private static final List<DataType> TYPES = List.of(AtomicType.LONG, AtomicType.STRING);

    @Test
    void numbersKeysAsAMapDoesWhileTheirRangeGrows() {
        for (int seed = 0; seed < 60; seed++) {
            var random = new Random(seed);
            var table = new KeyTable(TYPES);
            var expected = new LinkedHashMap<List<Object>, Integer>();
            for (int round = 0; round < 25; round++) {
                Batch batch = randomBatch(random, round, seed % 3 == 0 && round > 15);
                var ids = new int[batch.size()];
                table.newFinder().find(batch, ids);
                for (int row = 0; row < ids.length; row++) {
                    assertThat(ids[row]).isEqualTo(expected.getOrDefault(batch.row(row), -1));
                }
                table.add(batch, ids);
                for (int row = 0; row < ids.length; row++) {
                    assertThat(ids[row]).isEqualTo(expected.computeIfAbsent(batch.row(row), _ -> expected.size()));
                }
            }
            Batch keys = table.keys(IntStream.range(0, table.size()).toArray(), table.size());
            assertThat(IntStream.range(0, keys.size()).mapToObj(keys::row))
                    .containsExactlyElementsOf(expected.keySet());
        }
    }

    @Test
    void soItDoesForManyScatteredKeysWithTextFromADictionary() {
        var random = new Random(16);
        FlatVector words = Vector.of(
                        AtomicType.STRING,
                        IntStream.range(0, 500)
                                .mapToObj(i -> i == 0 ? null : "é" + i % 300)
                                .toList())
                .flat();
        var table = new KeyTable(TYPES);
        KeyTable.Finder finder = table.newFinder();
        var expected = new HashMap<List<Object>, Integer>();
        var ids = new int[2000];
        for (int round = 0; round < 150; round++) {
            Batch batch = new Batch(
                    ids.length,
                    new LongVector(
                            AtomicType.LONG,
                            random.longs(ids.length, 0, 300).map(n -> n << 40).toArray(),
                            ids.length,
                            null),
                    words.select(random.ints(ids.length, 0, words.size()).toArray(), ids.length));
            boolean adds = round < 130;
            if (adds) {
                table.add(batch, ids);
            } else {
                finder.find(batch, ids);
            }
            assertThat(ids)
                    .isEqualTo(IntStream.range(0, ids.length)
                            .mapToObj(batch::row)
                            .mapToInt(key -> adds
                                    ? expected.computeIfAbsent(key, _ -> expected.size())
                                    : expected.getOrDefault(key, -1))
                            .toArray());
        }
    }

    private static Batch randomBatch(Random random, int round, boolean extremes) {
        var rows = new ArrayList<List<Object>>();
        for (int i = random.nextInt(40); i >= 0; i--) {
            long number = extremes
                    ? (random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE) + random.nextInt(-2, 3)
                    : random.nextInt(-round * round - 1, round + 1);
            rows.add(Arrays.asList(
                    random.nextInt(6) == 0 ? null : number,
                    random.nextInt(4) == 0 ? null : "k".repeat(random.nextInt(3))));
        }
        return Batch.of(TYPES, rows);
    }
}
