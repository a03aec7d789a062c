package dev.graftsql.internal.base;

/** The engine's statements implement this, for the catalog browser alone: a host's own SQL is always recorded. */
public interface Unrecorded {
    /** Keeps the run out of the history, and from listeners. */
    void markUnrecorded();
}
