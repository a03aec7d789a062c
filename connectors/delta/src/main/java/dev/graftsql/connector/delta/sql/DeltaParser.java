package dev.graftsql.connector.delta.sql;

import dev.graftsql.error.GraftException;
import dev.graftsql.error.Origin;
import dev.graftsql.expression.Literal;
import dev.graftsql.extension.Parser;
import dev.graftsql.extension.ParserBuilder;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.extension.StatementParser;
import dev.graftsql.extension.TokenCursor;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.UnresolvedRelation;
import dev.graftsql.setting.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Parses Delta's statements, and hands on all others. */
@Component
public final class DeltaParser implements ParserBuilder {
    @Override
    public List<Setting<?>> settings() {
        return List.of(Vacuum.CHECKS_RETENTION);
    }

    @Override
    public StatementParser build(SessionContext session, Parser next) {
        return sql -> {
            LackingStatements.refuse(() -> next.tokens(sql));
            TokenCursor tokens = next.tokens(sql);
            Optional<LogicalPlan> own = statement(tokens, sql);
            own.ifPresent(_ -> tokens.expectEnd());
            return own.orElseGet(() -> next.parsePlan(sql));
        };
    }

    private static Optional<LogicalPlan> statement(TokenCursor tokens, String sql) {
        if (tokens.accept("DESCRIBE") || tokens.accept("DESC")) {
            return describe(tokens);
        }
        if (tokens.accept("ALTER", "TABLE")) {
            return constraint(tokens, sql);
        }
        if (tokens.accept("RESTORE")) {
            return Optional.of(restore(tokens));
        }
        return tokens.accept("VACUUM") ? Optional.of(vacuum(tokens)) : Optional.empty();
    }

    private static Optional<LogicalPlan> describe(TokenCursor tokens) {
        boolean history = tokens.accept("HISTORY");
        // Either word may also be the name of a table or a database.
        if (!(history || tokens.accept("DETAIL"))
                || tokens.atEnd()
                || tokens.accept(".")
                || tokens.accept("AS", "JSON")
                || tokens.accept("PARTITION", "(")) {
            return Optional.empty();
        }
        LogicalPlan table = table(tokens);
        return Optional.of(new DeltaCommand(
                history
                        ? new DescribeHistory(
                                tokens.accept("LIMIT") ? number(tokens).longValue() : Long.MAX_VALUE)
                        : new DescribeDetail(),
                table));
    }

    private static LogicalPlan restore(TokenCursor tokens) {
        tokens.accept("TABLE");
        LogicalPlan table = table(tokens);
        tokens.accept("TO");
        tokens.accept("FOR");
        boolean byTime = tokens.accept("TIMESTAMP") || tokens.accept("SYSTEM_TIME");
        if (!byTime && !tokens.accept("SYSTEM_VERSION")) {
            tokens.expect("VERSION");
        }
        tokens.expect("AS", "OF");
        return new DeltaCommand(new Restore(tokens.expression(), byTime), table);
    }

    private static LogicalPlan vacuum(TokenCursor tokens) {
        LogicalPlan table = table(tokens);
        Duration retained = null;
        boolean dry = false;
        while (true) {
            if (tokens.accept("RETAIN")) {
                retained = Duration.ofSeconds(Math.round(Math.min(number(tokens).doubleValue(), 1e9) * 3600));
                tokens.expect("HOURS");
            } else if (tokens.accept("DRY", "RUN")) {
                dry = true;
            } else if (!tokens.accept("FULL")) {
                return new DeltaCommand(new Vacuum(retained, dry), table);
            }
        }
    }

    private static Optional<LogicalPlan> constraint(TokenCursor tokens, String sql) {
        LogicalPlan table = new UnresolvedRelation(tokens.identifier());
        if (tokens.accept("DROP", "CONSTRAINT")) {
            boolean ifExists = tokens.accept("IF", "EXISTS");
            return Optional.of(
                    new DeltaCommand(new DropConstraint(String.join(".", tokens.identifier()), ifExists), table));
        }
        if (!tokens.accept("ADD", "CONSTRAINT")) {
            return Optional.empty();
        }
        String name = String.join(".", tokens.identifier());
        tokens.expect("CHECK", "(");
        int start = tokens.position().start();
        tokens.expression();
        int end = tokens.position().start();
        tokens.expect(")");
        return Optional.of(new DeltaCommand(
                new AddConstraint(name, sql.substring(start, end).strip()), table));
    }

    /** A name, or a path in quotes. */
    private static LogicalPlan table(TokenCursor tokens) {
        Origin place = tokens.position();
        return new UnresolvedRelation(tokens.atString() ? List.of("delta", tokens.string()) : tokens.identifier())
                .withOrigin(place);
    }

    private static Number number(TokenCursor tokens) {
        Origin place = tokens.position();
        if (tokens.expression() instanceof Literal literal
                && literal.value() instanceof Number number
                && number.doubleValue() >= 0) {
            return number;
        }
        throw new GraftException("PARSE_SYNTAX_ERROR", "A number that is not negative belongs here.").at(place);
    }
}
