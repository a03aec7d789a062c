package dev.graftsql.engine.optimizer.normalize;

import dev.graftsql.engine.format.FileColumn;
import dev.graftsql.engine.function.system.InputFileFunctions;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Call;
import dev.graftsql.expression.Coalesce;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LateralJoin;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Offset;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.Sample;
import dev.graftsql.plan.Union;
import dev.graftsql.tree.Rule;
import dev.graftsql.type.StructField;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Project(input_file_name(), Relation) → Project(file, Relation with a column for the file), and so for its two kin. The
 * column is carried up through the operators that keep a row's identity. Elsewhere the call stays, and tells of no file.
 */
public final class ReadFileColumns implements Rule<LogicalPlan> {
    /** A plan with one more column. */
    private record Carried(LogicalPlan plan, Attribute column) {}

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUp(node -> {
            LogicalPlan result = node;
            for (FileColumn wanted : InputFileFunctions.COLUMNS) {
                if (node.expressions().stream().anyMatch(root -> root.exists(call -> asksFor(call, wanted)))) {
                    result = read(result, wanted);
                }
            }
            return result;
        });
    }

    private static boolean asksFor(Expression expression, FileColumn wanted) {
        return expression instanceof Call call && call.function().equals(InputFileFunctions.of(wanted));
    }

    private static LogicalPlan read(LogicalPlan node, FileColumn wanted) {
        Carried input = carryThrough(node, wanted);
        if (input == null) {
            return node;
        }
        Expression value = input.column().withNullable(true);
        LogicalPlan reading = input.plan()
                .mapExpressions(root -> root.transformUp(call -> asksFor(call, wanted)
                        ? new Coalesce(List.of(value, InputFileFunctions.withoutFile(wanted)))
                        : call));
        return reading.output().size() == node.output().size() ? reading : new Project(node.output(), reading);
    }

    /** The node over inputs of which one has the column. */
    private static @Nullable Carried carryThrough(LogicalPlan node, FileColumn wanted) {
        List<LogicalPlan> inputs = new ArrayList<>(node.children());
        Attribute column = null;
        for (int i = 0; i < inputs.size(); i++) {
            Carried input = carry(inputs.get(i), wanted);
            if (input != null) {
                if (column != null) {
                    throw new GraftException(
                            "MULTI_SOURCES_UNSUPPORTED_FOR_EXPRESSION",
                            wanted.function() + " stands over a join of several tables. Call it in a subquery of one.");
                }
                inputs.set(i, input.plan());
                column = input.column();
            }
        }
        return column == null ? null : new Carried(node.withChildren(inputs), column);
    }

    private static @Nullable Carried carry(LogicalPlan plan, FileColumn wanted) {
        return switch (plan) {
            case Relation table -> extend(table, wanted);
            case Union union -> extend(union, wanted);
            case Project _, Filter _, Generate _, Sample _, Limit _, Offset _, Join _, LateralJoin _ -> {
                Carried input = carryThrough(plan, wanted);
                if (input != null && input.plan() instanceof Project project) {
                    yield new Carried(project.withItems(append(project.items(), input.column())), input.column());
                }
                yield input != null && input.plan().output().contains(input.column()) ? input : null;
            }
            // A path shows the values of partition columns, which a policy may mask.
            case Barrier _ -> throw refused(wanted, "a table that a policy restricts");
            case CteReference _ -> throw refused(wanted, "a common table that is read more than once");
            default -> null;
        };
    }

    private static @Nullable Carried extend(Relation table, FileColumn wanted) {
        StructField field = wanted.field();
        List<StructField> offered = table.source().metadataColumns();
        if (!offered.contains(field)) {
            if (!offered.isEmpty() && table.source().schema().indexOf(field.name()) >= 0) {
                throw refused(wanted, "a table with a column named " + field.name());
            }
            return null;
        }
        for (Attribute present : table.output()) {
            if (present.name().equals(field.name())) {
                return new Carried(table, present);
            }
        }
        Attribute column = new Attribute(field.name(), field.type(), false);
        return new Carried(table.withOutput(append(table.output(), column)), column);
    }

    private static Carried extend(Union union, FileColumn wanted) {
        StructField field = wanted.field();
        List<LogicalPlan> branches = new ArrayList<>();
        for (LogicalPlan branch : union.children()) {
            Carried input = carry(branch, wanted);
            Expression value = input == null
                    ? InputFileFunctions.withoutFile(wanted)
                    : input.column().withNullable(true);
            branches.add(new Project(
                    ReadFileColumns.<NamedExpression>append(branch.output(), new Alias(value, field.name())),
                    input == null ? branch : input.plan()));
        }
        Attribute column = new Attribute(field.name(), field.type(), true);
        return new Carried(new Union(branches, append(union.output(), column)), column);
    }

    private static <T> List<T> append(List<? extends T> items, T last) {
        return Stream.<T>concat(items.stream(), Stream.of(last)).toList();
    }

    private static GraftException refused(FileColumn wanted, String what) {
        return new GraftException(
                "UNSUPPORTED_FEATURE.INPUT_FILE", wanted.function() + " cannot be called over " + what + ".");
    }
}
