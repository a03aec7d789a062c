package dev.graftsql.engine.parser;

import dev.graftsql.expression.Expression;
import dev.graftsql.extension.Parser;
import dev.graftsql.extension.StatementParser;
import dev.graftsql.extension.TokenCursor;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.type.DataType;
import java.util.List;
import java.util.function.Function;

/** A link in the chain of parsers. It adds whole statements, so the parts of one go straight to the next. */
public record DelegatingParser(Parser next, StatementParser statements, Function<String, TokenCursor> cursors)
        implements Parser {
    public DelegatingParser(Parser next, StatementParser statements) {
        this(next, statements, next::tokens);
    }

    @Override
    public LogicalPlan parsePlan(String sql) {
        return statements.parsePlan(sql);
    }

    @Override
    public LogicalPlan parseQuery(String sql) {
        return next.parseQuery(sql);
    }

    @Override
    public Expression parseExpression(String sql) {
        return next.parseExpression(sql);
    }

    @Override
    public List<String> parseIdentifier(String sql) {
        return next.parseIdentifier(sql);
    }

    @Override
    public DataType parseDataType(String sql) {
        return next.parseDataType(sql);
    }

    @Override
    public TokenCursor tokens(String sql) {
        return cursors.apply(sql);
    }
}
