package dev.graftsql.engine.command;

import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.Access;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link Operation} as a node of a plan. Its children are the queries whose rows it writes. */
public final class CatalogCommand extends Command {
    private final Operation operation;

    public CatalogCommand(Operation operation) {
        this(operation, List.of());
    }

    public CatalogCommand(Operation operation, LogicalPlan query) {
        this(operation, List.of(query));
    }

    public CatalogCommand(Operation operation, List<LogicalPlan> children) {
        super(children);
        this.operation = operation;
    }

    public Operation operation() {
        return operation;
    }

    /** Called once, before the command is analyzed. */
    public LogicalPlan prepare(SessionContext session) {
        return withChildren(operation.prepare(children(), session));
    }

    @Override
    public List<Access> accesses(SessionContext session) {
        try {
            return operation.accesses(new Accesses(StatementCatalog.of(session)));
        } catch (GraftException e) {
            throw e.at(origin());
        }
    }

    @Override
    public boolean commits(SessionContext session) {
        return operation instanceof Operation.Change;
    }

    @Override
    public List<List<@Nullable Object>> run(CommandContext context) {
        // A plugin's command can call this directly.
        StatementCatalog.of(context.session()).environment().authorizer().accept(this);
        Execution execution = new Execution(context, StatementCatalog.of(context.session()), children());
        Rows rows = new Rows();
        try {
            if (operation instanceof Operation.Report report) {
                report.report(execution, rows);
            } else {
                ((Operation.Change) operation).apply(execution);
            }
        } catch (GraftException e) {
            throw e.at(origin());
        }
        return rows.all();
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return operation instanceof Operation.Report report
                ? Attribute.of(new StructType(report.columns()))
                : List.of();
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> children) {
        return new CatalogCommand(operation, children);
    }

    @Override
    protected List<?> fields() {
        return List.of(operation);
    }

    @Override
    public String nodeName() {
        return operation.getClass().getSimpleName();
    }

    /** Only the name of the object, since options may hold secrets. */
    @Override
    protected String details() {
        return operation instanceof Named named ? Identifiers.quote(named.name()) : "";
    }
}
