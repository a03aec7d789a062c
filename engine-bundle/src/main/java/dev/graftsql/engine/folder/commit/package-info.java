/**
 * Changes the files of a table atomically: a {@link dev.graftsql.engine.folder.commit.Transaction} stages files and commits them
 * through a journal. A {@link dev.graftsql.engine.folder.commit.Snapshot} lets a query read one state of the folder meanwhile.
 */
@NullMarked
package dev.graftsql.engine.folder.commit;

import org.jspecify.annotations.NullMarked;
