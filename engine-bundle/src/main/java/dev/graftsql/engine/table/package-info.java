/** From a name or a path to a table's handle, through its provider. */
@NullMarked
package dev.graftsql.engine.table;

import org.jspecify.annotations.NullMarked;
