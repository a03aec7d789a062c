package dev.graftsql.runtime.swap;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** Starts the runtime's threads. */
final class Threads {
    private Threads() {}

    /** A daemon thread that inherits nothing from this one, which may be running a plugin's code. */
    static Thread start(String name, Runnable work) {
        // Felix may keep the thread after its end, and the work holds plugins.
        Queue<Runnable> once = new ArrayDeque<>(List.of(work));
        Thread thread = Thread.ofPlatform()
                .daemon()
                .name(name)
                .inheritInheritableThreadLocals(false)
                .unstarted(() -> once.remove().run());
        thread.setContextClassLoader(Threads.class.getClassLoader());
        thread.start();
        return thread;
    }
}
