/** Statements that write → a {@link dev.graftsql.table.Write} over a query that has the table's columns. */
@NullMarked
package dev.graftsql.engine.analyzer.write;

import org.jspecify.annotations.NullMarked;
