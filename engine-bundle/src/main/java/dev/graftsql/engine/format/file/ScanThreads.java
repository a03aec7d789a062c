package dev.graftsql.engine.format.file;

import java.util.Optional;
import java.util.function.Function;

/** How many threads of a statement can read at once. */
public final class ScanThreads {
    private ScanThreads() {}

    public static int of(Function<String, Optional<String>> settings) {
        long allowed = settings.apply("graft.threads")
                .map(text -> Long.valueOf(text.strip()))
                .orElse(Long.MAX_VALUE);
        return (int) Math.min(allowed, Runtime.getRuntime().availableProcessors());
    }
}
