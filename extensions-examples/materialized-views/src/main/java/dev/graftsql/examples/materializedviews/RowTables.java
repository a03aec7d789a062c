package dev.graftsql.examples.materializedviews;

import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.SubqueryAlias;
import dev.graftsql.plan.UnresolvedRelation;
import dev.graftsql.policy.RelationPolicy;
import dev.graftsql.type.Identifiers;
import dev.graftsql.unresolved.SaveMode;
import dev.graftsql.unresolved.TableClauses;
import dev.graftsql.unresolved.UnresolvedWrite;
import dev.graftsql.unresolved.WriteTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The plugin's own work on the tables of stored rows, which {@link GuardStorage} refuses to all else. */
final class RowTables {
    private static final ScopedValue<List<String>> OWN = ScopedValue.newInstance();

    private RowTables() {}

    /** Whether this thread is at the plugin's own work. */
    static boolean isInUse() {
        return OWN.isBound();
    }

    static boolean isInUse(List<String> table) {
        return OWN.isBound() && OWN.get().equals(table);
    }

    /** Creates a table of a resolved query's rows. Its columns are numbered, since a query's names need not suit a table. */
    static void write(List<String> table, LogicalPlan query, CommandContext context) {
        List<NamedExpression> columns = new ArrayList<>();
        for (Attribute column : query.output()) {
            columns.add(new Alias(column, "column_" + (columns.size() + 1)).withMetadata(Map.of()));
        }
        TableClauses parquet = new TableClauses(
                "parquet",
                Map.of("outputTimestampType", "TIMESTAMP_MICROS"),
                Map.of(RelationPolicy.REQUIRED_PROPERTY, GuardStorage.NAME),
                List.of(),
                null,
                null,
                null,
                null);
        LogicalPlan write = new UnresolvedWrite(
                new WriteTarget.NewTable(table, null, parquet, SaveMode.ERROR), new Project(columns, query));
        ScopedValue.where(OWN, table)
                .run(() -> context.read(context.session().resolve(write)).close());
    }

    /** Empty if the name is a view's, or if another policy restricts the table. */
    static Optional<Relation> open(List<String> table, SessionContext session) {
        LogicalPlan plan = ScopedValue.where(OWN, table).call(() -> session.resolve(new UnresolvedRelation(table)));
        return plan instanceof SubqueryAlias named && named.child() instanceof Relation relation
                ? Optional.of(relation)
                : Optional.empty();
    }

    static long count(List<String> table, CommandContext context) {
        List<List<@Nullable Object>> rows = ScopedValue.where(OWN, table)
                .call(() -> context.execute("SELECT count(*) FROM " + Identifiers.quote(table)));
        return (Long) Objects.requireNonNull(rows.getFirst().getFirst());
    }

    static void drop(List<String> table, CommandContext context) {
        context.execute("DROP TABLE IF EXISTS " + Identifiers.quote(table));
    }
}
