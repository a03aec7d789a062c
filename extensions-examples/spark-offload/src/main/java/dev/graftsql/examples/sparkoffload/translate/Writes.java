package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.catalog.Database;
import dev.graftsql.examples.sparkoffload.connect.SparkSession;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.plan.Write;
import dev.graftsql.source.StoredTable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Translates the write of an INSERT or a CREATE TABLE AS, whose rows then never leave the cluster. */
final class Writes {
    private Writes() {}

    static Function<SparkSession, BatchReader> translate(Write write, SparkFrame query, SessionContext session) {
        List<NamedExpression> columns = write.columns();
        if (columns.isEmpty()) {
            throw new Untranslatable(
                    "Graft must store the rows, to check a table's text or to move the fields of a struct");
        }
        // These checks can fail, but no filter is above them, so Spark cannot move them beneath a policy's.
        Expressions expressions = new Expressions(session, _ -> {
            throw new Untranslatable("a stored value is a subquery");
        });
        SparkFrame stored = query.select(IntStream.range(0, columns.size())
                .mapToObj(index -> StoredValues.of(
                                columns.get(index), write.declared().field(index), expressions)
                        .as(Expressions.nameOf(columns.get(index))))
                .toList());
        ToLongFunction<SparkSession> work = switch (write.destination()) {
            case Write.Folder folder -> new FolderWrite(folder, columns, stored);
            case Write.ForeignTable foreign -> {
                Consumer<SparkSession> verification = verification(foreign, session);
                TableWrite table = new TableWrite(foreign, columns, stored);
                yield spark -> {
                    verification.accept(spark);
                    return table.applyAsLong(spark);
                };
            }
            default -> throw new Untranslatable("the rows go to neither a folder nor a table");
        };
        return spark -> {
            write.destination().written().accept(work.applyAsLong(spark));
            return BatchReader.of(List.of());
        };
    }

    private static Consumer<SparkSession> verification(Write.ForeignTable write, SessionContext session) {
        StoredTable table = write.table();
        Metastore.checkUsable(table);
        if (write.action() != Write.Action.CREATE) {
            return spark -> Metastore.verify(table, spark);
        }
        Database database = session.catalog()
                .database(List.of(table.catalog(), table.table().database()))
                .orElseThrow(
                        () -> new Untranslatable("the database " + table.table().database() + " does not exist"));
        return spark -> Metastore.verify(database, spark);
    }
}
