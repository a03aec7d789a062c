/** The storage of this machine's files, and the choice among it and plugins' storages by a location's scheme. */
@NullMarked
package dev.graftsql.engine.storage;

import org.jspecify.annotations.NullMarked;
