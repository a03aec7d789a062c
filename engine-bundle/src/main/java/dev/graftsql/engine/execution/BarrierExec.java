package dev.graftsql.engine.execution;

import dev.graftsql.expression.Attribute;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import java.util.List;
import java.util.function.BiConsumer;

/** Keeps what is above it from being merged into the scan beneath, and the errors and plan beneath it from all but admins. */
public final class BarrierExec extends BuiltInExec {
    private final PhysicalPlan child;

    public BarrierExec(PhysicalPlan child) {
        super(List.of(child));
        this.child = child;
    }

    public PhysicalPlan child() {
        return child;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new BarrierExec(children.get(0));
    }

    @Override
    Pipeline start(OperatorRun run) {
        return run.session().isAdmin()
                ? run.open(child)
                : new WithheldErrors(run::checkCancelled).over(() -> run.open(child));
    }

    @Override
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {
        target.accept(child, column);
    }
}
