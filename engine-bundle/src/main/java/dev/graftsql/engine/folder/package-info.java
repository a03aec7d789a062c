/**
 * Tables whose rows are the files of a local folder: the built-in {@link dev.graftsql.table.TableProvider}. Every file of a
 * user's that the engine deletes is chosen by {@link dev.graftsql.engine.folder.DeletionGuard}.
 */
@NullMarked
package dev.graftsql.engine.folder;

import org.jspecify.annotations.NullMarked;
