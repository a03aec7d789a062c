/**
 * Tables of any kind. A {@link dev.graftsql.table.TableProvider} says which rows make a table now, and how a change
 * commits. The engine plans the reads and writes, puts them to the policies, and runs them.
 */
@NullMarked
package dev.graftsql.table;

import org.jspecify.annotations.NullMarked;
