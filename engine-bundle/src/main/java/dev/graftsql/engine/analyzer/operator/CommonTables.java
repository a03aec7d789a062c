package dev.graftsql.engine.analyzer.operator;

import dev.graftsql.engine.analyzer.placeholder.RecursiveTable;
import dev.graftsql.engine.analyzer.scope.Environment;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.Attribute;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.WithCte;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Resolves the definitions of a WITH in order, so that each reference finds its columns. One that reads an outer column or a
 * round of a recursion has no single value, so each reference gets a copy of it instead.
 */
final class CommonTables {
    private final ResolveOperators walk;
    private final Environment environment;

    CommonTables(ResolveOperators walk, Environment environment) {
        this.walk = walk;
        this.environment = environment;
    }

    LogicalPlan resolveChildren(WithCte with) {
        List<LogicalPlan> children = new ArrayList<>(with.children());
        for (int i = 0; i < children.size(); i++) {
            children.set(i, walk.resolve(children.get(i), environment));
            if (!children.get(i).isResolved()) {
                break;
            }
            if (children.get(i) instanceof CteDefinition table) {
                environment
                        .commonTables()
                        .put(
                                table.id(),
                                isCopied(table) ? () -> PlanIds.renewed(table.child()) : () -> reference(table));
            }
        }
        return with.withChildren(children);
    }

    LogicalPlan resolveChildren(RecursiveTable table) {
        LogicalPlan anchor = walk.resolve(table.anchor(), environment);
        if (!anchor.isResolved()) {
            return table.withChildren(List.of(anchor, table.step()));
        }
        environment
                .commonTables()
                .put(table.id(), () -> new CteReference(table.id(), table.name(), RecursiveTables.newColumns(anchor)));
        environment.openRecursions().add(table.id());
        LogicalPlan step = walk.resolve(table.step(), environment);
        environment.openRecursions().remove(table.id());
        return table.withChildren(List.of(anchor, step));
    }

    LogicalPlan resolve(WithCte with) {
        List<CteDefinition> kept =
                with.definitions().stream().filter(table -> !isCopied(table)).toList();
        return kept.isEmpty()
                ? with.child()
                : kept.size() == with.definitions().size() ? with : new WithCte(kept, with.child());
    }

    /** A column that the definition selects twice is still one column, so its name is not ambiguous. */
    private static LogicalPlan reference(CteDefinition table) {
        List<Attribute> columns =
                table.output().stream().map(Attribute::withNewId).toList();
        CteReference reference = new CteReference(table.id(), table.name(), columns);
        if (table.outputSet().size() == columns.size()) {
            return reference;
        }
        return new Project(
                table.output().stream()
                        .map(column ->
                                columns.get(table.output().indexOf(column)).withName(column.name()))
                        .toList(),
                reference);
    }

    private boolean isCopied(CteDefinition table) {
        Set<Long> open = environment.openRecursions();
        return !table.outerReferences().isEmpty()
                || (!open.isEmpty()
                        && table.collectWithSubqueries(CteReference.class).stream()
                                .anyMatch(read -> open.contains(read.id())));
    }
}
