package dev.graftsql.engine.command;

import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.policy.Access;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@link Operation} as a node of a plan.  */
public final class CatalogCommand extends Command {
    private final Operation operation;

    public CatalogCommand(Operation operation) {
        super(List.of());
        this.operation = operation;
    }

    public Operation operation() {
        return operation;
    }

    @Override
    public List<Access> accesses(SessionContext session) {
        try {
            return operation.accesses(new Accesses(Tables.of(session)));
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
        Tables.of(context.session()).catalog().environment().authorizer().accept(this);
        CommandScope scope = new CommandScope(context, Tables.of(context.session()));
        Rows rows = new Rows();
        try {
            if (operation instanceof Operation.Report report) {
                report.report(scope, rows);
            } else {
                ((Operation.Change) operation).apply(scope);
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
