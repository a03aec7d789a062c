package dev.graftsql.engine.execution.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.engine.execution.schedule.Tasks;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class LongSortTest {
    @Test
    void sortsAsTheJdkDoes() {
        var random = new Random(16);
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            for (int round = 0; round < 200; round++) {
                int count = random.nextInt(1 << random.nextInt(19));
                int keyBits = random.nextInt(45);
                int shape = random.nextInt(4);
                var values = new long[count + 2];
                for (int place = 0; place < values.length; place++) {
                    long key = random.nextLong(1L << keyBits);
                    values[place] = switch (shape) {
                                        case 0 -> key;
                                        case 1 -> key >> random.nextInt(keyBits + 1);
                                        case 2 -> values.length - place;
                                        default -> random.nextInt(100) == 0 ? key : place;
                                    }
                                    << 19
                            | place;
                }
                long[] expected = values.clone();
                Arrays.sort(expected, 1, count + 1);
                int threads = 1 + random.nextInt(3);
                LongSort.sort(values, 1, count + 1, threads, new Tasks(pool, threads, () -> {}));
                assertThat(Arrays.mismatch(values, expected))
                        .as("round %d", round)
                        .isEqualTo(-1);
            }
        }
    }
}
