package dev.graftsql.engine.syntax.statement;

import dev.graftsql.error.GraftException;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.CommandContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link CatalogStatement} as a node of a plan, until the analyzer binds it to its command. It is a command already, so
 * that plugins' parsers can tell it from a query.
 */
public final class UnboundCommand extends Command {
    private final CatalogStatement statement;

    public UnboundCommand(CatalogStatement statement) {
        super(List.of());
        this.statement = statement;
    }

    public CatalogStatement statement() {
        return statement;
    }

    @Override
    public List<List<@Nullable Object>> run(CommandContext context) {
        throw GraftException.internal(nodeName() + " must be resolved before it is run.");
    }

    @Override
    protected List<?> fields() {
        return List.of(statement);
    }

    @Override
    public String nodeName() {
        return statement.getClass().getSimpleName();
    }

    @Override
    protected String details() {
        return Named.shown(statement);
    }
}
