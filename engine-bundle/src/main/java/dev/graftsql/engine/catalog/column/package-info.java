/** A table's columns as a catalog keeps them: their names, types and defaults, and the values of partition columns. */
@NullMarked
package dev.graftsql.engine.catalog.column;

import org.jspecify.annotations.NullMarked;
