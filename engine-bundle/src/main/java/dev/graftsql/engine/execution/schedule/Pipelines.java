package dev.graftsql.engine.execution.schedule;

import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.physical.Sink;
import dev.graftsql.physical.Source;
import dev.graftsql.physical.Transform;
import dev.graftsql.vector.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs one statement's pipelines into sinks or readers. */
public final class Pipelines {
    private final Tasks tasks;
    private final Set<OrderedStream> openStreams = ConcurrentHashMap.newKeySet();

    public Pipelines(Tasks tasks) {
        this.tasks = tasks;
    }

    public void run(Pipeline pipeline, Sink sink) {
        for (Pipeline.Stage stage : pipeline.stages()) {
            List<Source.Split> splits = stage.source().splits();
            if (splits.isEmpty()) {
                continue;
            }
            var next = new AtomicInteger();
            tasks.together(splits.size(), failed -> {
                int split = next.getAndIncrement();
                if (split >= splits.size()) {
                    return;
                }
                var chain = new Chain(stage.transforms(), sink.open(), tasks);
                for (; split < splits.size() && !failed.getAsBoolean(); split = next.getAndIncrement()) {
                    chain.drain(splits.get(split), failed);
                }
                if (!failed.getAsBoolean()) {
                    chain.finish();
                }
            });
        }
    }

    public BatchReader stream(Pipeline pipeline) {
        return Chunks.chain(pipeline.stages().stream()
                .<Source.Split>map(stage -> () -> stream(stage))
                .toList());
    }

    /**
     * Does all of a reader's work on a worker. A step that cannot be cut short, such as allocating a very large array, then
     * never holds up the thread that a cancel must set free.
     */
    public BatchReader aside(Source.Split rows) {
        return started(List.of(rows), List.of());
    }

    /** Stops all of the statement's workers. */
    public void stop() {
        tasks.stop();
        OrderedStream.stop(List.copyOf(openStreams));
    }

    private BatchReader stream(Pipeline.Stage stage) {
        List<Source.Split> splits = stage.source().splits();
        if (splits.isEmpty()) {
            return () -> null;
        }
        if ((splits.size() == 1 || tasks.threads() == 1)
                && stage.transforms().stream().allMatch(Mapping.class::isInstance)) {
            return new InlineStream(Chunks.chain(splits), stage.transforms());
        }
        return started(splits, stage.transforms());
    }

    private BatchReader started(List<Source.Split> splits, List<Transform> transforms) {
        var stream = new OrderedStream(splits, transforms, tasks, openStreams::remove);
        openStreams.add(stream);
        stream.start();
        return stream;
    }

    /** Computes each batch on the reader's own thread, which spares a small query the cost of waking another. */
    private final class InlineStream implements BatchReader {
        private final BatchReader source;
        private final Deque<Batch> ready = new ArrayDeque<>();
        private final Chain chain;

        /** Null if no mapping can make rows wide. */
        private final @Nullable Portions portions;

        private Batch input = new Batch(0);
        private int taken;

        InlineStream(BatchReader source, List<Transform> mappings) {
            this.source = source;
            chain = new Chain(mappings, ready::add, tasks);
            portions = mappings.stream()
                            .allMatch(mapping -> ((Mapping) mapping).unbounded().isEmpty())
                    ? null
                    : new Portions();
        }

        @Override
        public @Nullable Batch next() {
            while (ready.isEmpty()) {
                if (taken == input.size()) {
                    Batch batch = source.next();
                    if (batch == null) {
                        return null;
                    }
                    input = batch;
                    taken = 0;
                } else {
                    pushSome();
                }
            }
            return ready.remove();
        }

        private void pushSome() {
            Batch portion = portions == null ? input : portions.of(input, taken);
            taken += portion.size();
            chain.push(portion);
            if (portions != null) {
                portions.learn(portion, ready.stream().mapToLong(OwnBytes::of).sum());
            }
        }

        @Override
        public void close() {
            source.close();
        }
    }
}
