package dev.graftsql.connector.jdbc;

import dev.graftsql.catalog.TableKind;
import dev.graftsql.table.TableContext;

/** What a write does to the table's definition in Graft's catalog. */
enum Definition {
    UNCHANGED,
    STORED;

    /** The definition goes first, since it can be taken back and the database's commit cannot. */
    void commitWith(TableContext context, Runnable commit) {
        if (this == UNCHANGED) {
            commit.run();
            return;
        }
        context.store(context.table().withKind(TableKind.EXTERNAL).withLocation(""));
        try {
            commit.run();
        } catch (RuntimeException e) {
            context.replaced().ifPresentOrElse(old -> context.update(_ -> old), context::forget);
            throw e;
        }
    }
}
