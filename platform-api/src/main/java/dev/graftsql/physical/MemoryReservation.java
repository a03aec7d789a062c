package dev.graftsql.physical;

/** The memory of one of an operator's structures, counted against the statement's limit. One thread uses it at a time. */
public interface MemoryReservation {
    /** For a structure that can spill: false if it may not grow to this size, and should spill and release. */
    boolean tryResize(long bytes);

    /** For a structure that cannot: fails the statement if there is no room. */
    void resize(long bytes);

    /** Gives it all back. The end of the statement does so too. */
    void release();
}
