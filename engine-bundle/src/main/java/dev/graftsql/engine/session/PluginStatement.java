package dev.graftsql.engine.session;

import dev.graftsql.extension.Extension;
import dev.graftsql.internal.Generation;
import dev.graftsql.internal.Provided;
import dev.graftsql.plan.LogicalPlan;
import java.util.List;

/** A statement about plugins. It passes through none of them, so that a broken one can always be removed. */
record PluginStatement(PlanRecipe parse) implements PlanRecipe {
    @Override
    public LogicalPlan build(StatementContext context) {
        return parse.build(context);
    }

    @Override
    public ActiveExtensions extensions(Generation generation, List<Provided<Extension>> injected) {
        return ActiveExtensions.of(generation, List.of()).onlyListeners();
    }
}
