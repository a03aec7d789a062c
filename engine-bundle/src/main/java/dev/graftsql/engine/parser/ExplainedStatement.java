package dev.graftsql.engine.parser;

import dev.graftsql.engine.parser.grammar.SqlParser;
import dev.graftsql.engine.syntax.SessionStatement;
import dev.graftsql.error.Origin;
import dev.graftsql.extension.Parser;
import dev.graftsql.extension.TokenCursor;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.plan.LogicalPlan;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/** {@code EXPLAIN} of a statement that a plugin's parser takes. The parsers get the text with blanks in place of EXPLAIN and its style. */
public final class ExplainedStatement {
    private final SqlTextParser own;
    private final String whole;
    private final int skipped;
    private final String body;
    private boolean handedOn;

    private ExplainedStatement(SqlTextParser own, String whole, int skipped, int length) {
        this.own = own;
        this.whole = whole;
        this.skipped = skipped;
        this.body = whole.substring(0, length).replaceAll("[^\\r\\n]", " ") + whole.substring(length);
    }

    /** Empty if the text is no EXPLAIN, or no plugin takes what follows. {@code chain} puts the plugins' parsers before one. */
    public static Optional<LogicalPlan> parse(String sql, SqlTextParser own, UnaryOperator<Parser> chain) {
        Tokenizer tokenizer = new Tokenizer(sql, true);
        Token first = tokenizer.next();
        if (first.getType() != SqlParser.EXPLAIN) {
            return Optional.empty();
        }
        Token second = tokenizer.next();
        boolean styled = SqlParser._ATN
                .nextTokens(SqlParser._ATN.ruleToStartState[SqlParser.RULE_explainStyle])
                .contains(second.getType());
        int length = (styled ? second : first).getStopIndex() + 1;
        ExplainedStatement last = new ExplainedStatement(own, sql, styled ? 2 : 1, length);
        LogicalPlan body = chain.apply(new DelegatingParser(own, last::parsePlan, last::tokens))
                .parsePlan(last.body);
        if (last.handedOn) {
            return Optional.empty();
        }
        Origin origin = new Origin(sql, 0, sql.length());
        return Optional.of(new SessionStatement(StatementBuilder.explain(styled ? second : null, origin), body)
                .withOrigin(origin));
    }

    private LogicalPlan parsePlan(String sql) {
        if (!sql.equals(body)) {
            return own.parsePlan(sql);
        }
        handedOn = true;
        return LocalRelation.oneRow();
    }

    /** Over the text as it was written, so that errors quote that. */
    private TokenCursor tokens(String sql) {
        if (!sql.equals(body)) {
            return own.tokens(sql);
        }
        TokenCursor cursor = own.tokens(whole);
        cursor.expect(IntStream.range(0, skipped).mapToObj(cursor::peek).toArray(String[]::new));
        return cursor;
    }
}
