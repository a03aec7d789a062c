package dev.graftsql.engine.parser;

import dev.graftsql.engine.parser.grammar.SqlParser;
import dev.graftsql.engine.parser.grammar.SqlParser.CommandStatementContext;
import dev.graftsql.engine.parser.grammar.SqlParser.DataStatementContext;
import dev.graftsql.engine.parser.grammar.SqlParser.ExplainStatementContext;
import dev.graftsql.engine.parser.grammar.SqlParser.SessionStatementContext;
import dev.graftsql.engine.parser.grammar.SqlParser.StatementContext;
import dev.graftsql.engine.parser.grammar.SqlParser.SummarizeStatementContext;
import dev.graftsql.engine.syntax.SessionStatement;
import dev.graftsql.error.GraftException;
import dev.graftsql.error.Origin;
import dev.graftsql.expression.UnresolvedStar;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.UnresolvedRelation;
import dev.graftsql.unresolved.FrameOperation;
import dev.graftsql.unresolved.FrameStep;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds a whole statement: a query, a write, a catalog's command, or a request to the session. */
final class StatementBuilder {
    private final Builders builders;

    StatementBuilder(Builders builders) {
        this.builders = builders;
    }

    LogicalPlan statement(StatementContext context) {
        if (context instanceof DataStatementContext data && data.queryBody() != null) {
            QueryBuilder queries = new QueryBuilder(builders);
            return queries.with(data.withClause(), queries.body(data.queryBody()));
        }
        LogicalPlan command = switch (context) {
            case DataStatementContext data -> new WriteBuilder(builders).statement(data);
            case ExplainStatementContext explain ->
                new SessionStatement(
                        explain(
                                explain.explainStyle() == null
                                        ? null
                                        : explain.explainStyle().getStart(),
                                builders.sql().origin(explain)),
                        statement(explain.statement()));
            case SummarizeStatementContext summary ->
                new FrameStep(new FrameOperation.Summarize(), List.of(new UnresolvedStar()), summarized(summary));
            case CommandStatementContext catalog -> new CommandBuilder(builders).command(catalog.command());
            case SessionStatementContext session ->
                new SessionCommandBuilder(builders).command(session.sessionCommand());
            default -> throw Builders.unknown(context);
        };
        return builders.at(context, command);
    }

    private LogicalPlan summarized(SummarizeStatementContext context) {
        if (context.table != null) {
            return builders.at(context.table, new UnresolvedRelation(builders.names(context.table)));
        }
        return context.file != null ? builders.fileRelation(context.file) : builders.query(context.query());
    }

    /** The request of an EXPLAIN with that word for its style, or with none. */
    static SessionStatement.Explain explain(@Nullable Token style, Origin statement) {
        if (style == null) {
            return new SessionStatement.Explain(SessionStatement.ExplainStyle.PHYSICAL);
        }
        if (style.getType() == SqlParser.LOGICAL) {
            throw new GraftException(
                            "INVALID_STATEMENT_OR_CLAUSE",
                            "There is no EXPLAIN LOGICAL. EXPLAIN EXTENDED shows the logical plans.")
                    .at(statement);
        }
        return new SessionStatement.Explain(
                SessionStatement.ExplainStyle.valueOf(style.getText().toUpperCase(Locale.ROOT)));
    }
}
