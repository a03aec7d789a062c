package dev.graftsql.engine.analyzer.rewrite;

import dev.graftsql.engine.analyzer.placeholder.GeneratedField;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Project [a, explode(b)] → Project [a, col] over Generate explode(b). Several generators multiply the rows. */
public final class ExtractGenerators implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        LogicalPlan inner = plan.mapSubqueries(this::apply);
        return inner.mayHaveExpression(GeneratedField.class)
                ? inner.transformUp(Project.class, ExtractGenerators::extract)
                : inner;
    }

    private static LogicalPlan extract(Project project) {
        Map<Long, Generate> calls = new HashMap<>();
        LogicalPlan child = project.child();
        List<NamedExpression> items = new ArrayList<>();
        for (NamedExpression item : project.items()) {
            if (item instanceof Alias alias && alias.child() instanceof GeneratedField field) {
                Generate generate = calls.get(field.callId());
                if (generate == null) {
                    Expression generator = field.generator();
                    generate = new Generate(
                            generator,
                            GeneratedField.isOuter(generator),
                            GeneratedField.newColumns(generator, List.of()),
                            child);
                    calls.put(field.callId(), generate);
                    child = generate;
                }
                items.add(alias.withChild(generate.generated().get(field.ordinal())));
            } else {
                items.add(item);
            }
        }
        return calls.isEmpty() ? project : project.withItems(items).withChild(child);
    }
}
