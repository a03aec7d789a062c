/** The internals that the root package is built on. Those that are built on it are in {@code dev.graftsql.internal}. */
@NullMarked
package dev.graftsql.internal.base;

import org.jspecify.annotations.NullMarked;
