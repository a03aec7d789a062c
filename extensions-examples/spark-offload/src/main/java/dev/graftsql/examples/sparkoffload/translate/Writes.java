package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.catalog.Database;
import dev.graftsql.examples.sparkoffload.connect.SparkSession;
import dev.graftsql.expression.Attribute;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.plan.Write;
import dev.graftsql.table.FileWrite;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.WriteRequest;
import java.util.List;
import java.util.function.Consumer;

/** Translates a write whose rows then never leave the cluster. */
final class Writes {
    private Writes() {}

    static Job.Work translate(Write write, SparkFrame query, SessionContext session) {
        WriteRequest request = write.request();
        if (request.mode() == WriteRequest.Mode.CHANGE_ROWS) {
            throw new Untranslatable("Graft itself finds the rows that DELETE, UPDATE and MERGE change");
        }
        List<Attribute> columns = write.child().output();
        return write.target().isSupported()
                ? intoFolder(write, columns, query)
                : intoTable(write, columns, query, session);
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

    private static Job.Work intoTable(Write write, List<Attribute> columns, SparkFrame query, SessionContext session) {
        StoredTable table = StoredTable.of(write.target())
                .orElseThrow(() -> new Untranslatable("the rows go to neither a folder of Graft's nor a table"));
        Metastore.checkUsable(table);
        if (write.request().mode() == WriteRequest.Mode.REPLACE) {
            throw new Untranslatable("Spark cannot replace a table in one step");
        }
        Consumer<SparkSession> verification = verification(table, write.request(), session);
        TableInsert insert = new TableInsert(table, write.request(), columns, query);
        return (spark, context) -> {
            verification.accept(spark);
            insert.run(spark, context.command());
            return BatchReader.of(List.of());
        };
    }

    private static Consumer<SparkSession> verification(
            StoredTable table, WriteRequest request, SessionContext session) {
        if (request.mode() != WriteRequest.Mode.CREATE) {
            return spark -> Metastore.verify(table, spark);
        }
        Database database = session.catalog()
                .database(List.of(table.catalog(), table.table().database()))
                .orElseThrow(
                        () -> new Untranslatable("the database " + table.table().database() + " does not exist"));
        return spark -> Metastore.verify(database, spark);
    }
}
