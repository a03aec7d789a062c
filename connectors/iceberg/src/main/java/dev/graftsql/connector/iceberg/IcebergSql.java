package dev.graftsql.connector.iceberg;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.Parser;
import dev.graftsql.extension.ParserBuilder;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.extension.StatementParser;
import dev.graftsql.extension.TokenCursor;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** The statements that Iceberg adds to Spark's SQL. */
@Component
public final class IcebergSql implements ParserBuilder {
    private static final List<String> LACKING_CLAUSES = List.of(
            "WRITE ORDERED BY",
            "WRITE LOCALLY ORDERED BY",
            "WRITE DISTRIBUTED BY",
            "WRITE UNORDERED",
            "SET IDENTIFIER FIELDS",
            "DROP IDENTIFIER FIELDS");

    @Override
    public StatementParser build(SessionContext session, Parser next) {
        return sql -> parse(next.tokens(sql)).orElseGet(() -> next.parsePlan(sql));
    }

    private static Optional<LogicalPlan> parse(TokenCursor text) {
        boolean call = text.accept("CALL");
        if (!call && !text.accept("ALTER", "TABLE")) {
            return Optional.empty();
        }
        List<String> name;
        try {
            name = text.identifier();
        } catch (GraftException anothersSyntax) {
            return Optional.empty();
        }
        if (!call) {
            refuseLacking(text);
        }
        Optional<LogicalPlan> plan = call
                ? Procedure.parse(name, text)
                : RefChange.parse(text)
                        .or(() -> PartitionChange.parse(text))
                        .map(change -> new TableCommand("ALTER TABLE", _ -> name, StructType.of(), (table, _) -> {
                            change.accept(table);
                            return List.of();
                        }));
        plan.ifPresent(_ -> text.expectEnd());
        return plan;
    }

    private static void refuseLacking(TokenCursor text) {
        for (String clause : LACKING_CLAUSES) {
            if (text.sees(clause.split(" "))) {
                throw GraftException.unsupported("Iceberg's ALTER TABLE ... " + clause);
            }
        }
    }
}
