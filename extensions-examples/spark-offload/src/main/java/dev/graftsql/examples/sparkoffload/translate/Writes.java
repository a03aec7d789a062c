package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.catalog.Database;
import dev.graftsql.examples.sparkoffload.connect.SparkSession;
import dev.graftsql.expression.Attribute;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.table.FileWrite;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.Write;
import dev.graftsql.table.WriteRequest;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** Translates a write whose rows then never leave the cluster. */
final class Writes {
    private Writes() {}

    /** @param read the tables that the query reads by name */
    static Job.Work translate(Write write, SparkFrame query, Set<StoredTable> read, SessionContext session) {
        WriteRequest request = write.request();
        if (request.mode() == WriteRequest.Mode.CHANGE_ROWS) {
            throw new Untranslatable("Graft itself finds the rows that DELETE, UPDATE and MERGE change");
        }
        List<Attribute> columns = write.child().output();
        return write.target().isSupported()
                ? intoFolder(write, columns, query)
                : intoTable(write, query, read, session);
    }

    private static Job.Work intoFolder(Write write, List<Attribute> columns, SparkFrame query) {
        FolderWrite files;
        try (TableWrite prepared = write.target().write(write.request())) {
            if (!(prepared instanceof FileWrite folder)) {
                throw new Untranslatable("the target takes no files that Spark has written");
            }
            files = new FolderWrite(
                    folder.layout()
                            .orElseThrow(() -> new Untranslatable(
                                    "Graft checks that a table's text reads back as it was written")),
                    write.target().declaredSchema(),
                    columns,
                    query);
        }
        return (spark, context) -> {
            try (FileWrite folder = (FileWrite) write.target().write(write.request())) {
                if (folder.isNeeded()) {
                    long rows = files.writeTo(folder.beginElsewhere(), spark);
                    folder.complete();
                    context.command().beginCommit();
                    folder.commit();
                    context.command().wrote(rows);
                }
            }
            return BatchReader.of(List.of());
        };
    }

    private static Job.Work intoTable(Write write, SparkFrame query, Set<StoredTable> read, SessionContext session) {
        StoredTable table = StoredTable.of(write.target())
                .orElseThrow(() -> new Untranslatable("the rows go to neither a folder of Graft's nor a table"));
        Metastore.checkUsable(table);
        WriteRequest request = write.request();
        Database database = session.catalog()
                .database(List.of(table.catalog(), table.table().database()))
                .orElseThrow(
                        () -> new Untranslatable("the database " + table.table().database() + " does not exist"));
        TableInsert insert = new TableInsert(table, request, write.child().output(), query);
        BiConsumer<SparkSession, CommandContext> run = switch (request.mode()) {
            case CREATE, APPEND -> (spark, _) -> insert.into(table, spark);
            case OVERWRITE, OVERWRITE_PARTITIONS -> {
                // Spark's commits leave no trace, so rows that were added meanwhile would be lost.
                if (read.stream().map(Metastore::nameOf).anyMatch(Metastore.nameOf(table)::equals)) {
                    throw new Untranslatable("the query reads the table that it overwrites");
                }
                yield new TableOverwrite(table, write.target().context(), database, request, insert)::run;
            }
            default -> throw new Untranslatable("Spark cannot replace a table in one step");
        };
        return (spark, context) -> {
            if (request.mode() == WriteRequest.Mode.CREATE) {
                Metastore.verify(database, spark);
            } else {
                Metastore.verify(table, spark);
            }
            run.accept(spark, context.command());
            return BatchReader.of(List.of());
        };
    }
}
