package dev.graftsql.engine.session;

import dev.graftsql.extension.Extension;
import dev.graftsql.internal.Generation;
import dev.graftsql.internal.Provided;
import dev.graftsql.plan.LogicalPlan;
import java.util.List;

/** Makes a statement's unresolved plan. A plan may hold a plugin's nodes, so what outlives a statement holds this instead. */
@FunctionalInterface
interface PlanRecipe {
    LogicalPlan build(StatementContext context);

    /** The extensions that the statement passes through. */
    default ActiveExtensions extensions(Generation generation, List<Provided<Extension>> injected) {
        return ActiveExtensions.of(generation, injected);
    }
}
