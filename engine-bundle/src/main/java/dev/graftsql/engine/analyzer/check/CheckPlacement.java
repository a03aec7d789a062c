package dev.graftsql.engine.analyzer.check;

import dev.graftsql.engine.analyzer.placeholder.GeneratedField;
import dev.graftsql.engine.analyzer.placeholder.GroupingCall;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Call;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LateralJoin;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.Window;
import java.util.List;

/** Refuses aggregate calls, window calls, generators and grouping() in the clauses that cannot compute them. */
public final class CheckPlacement extends NodeCheck {
    public static GraftException misplacedGrouping() {
        return new GraftException(
                "UNSUPPORTED_GROUPING_EXPRESSION", "grouping and grouping_id need GROUPING SETS, CUBE or ROLLUP.");
    }

    @Override
    void check(LogicalPlan node) {
        if (node.children().isEmpty()) {
            return;
        }
        for (Expression expression : node.expressions()) {
            if (expression.children().isEmpty() && !(expression instanceof GroupingCall)) {
                continue;
            }
            for (GroupingCall call : expression.collect(GroupingCall.class)) {
                throw misplacedGrouping().at(call.origin());
            }
            for (Call call : expression.collect(Call.class)) {
                if (GeneratedField.isGenerator(call) && !(node instanceof Generate && call == expression)) {
                    boolean nested = node instanceof Project || node instanceof Aggregate || node instanceof Generate;
                    throw new GraftException(
                                    "UNSUPPORTED_GENERATOR." + (nested ? "NESTED_IN_EXPRESSIONS" : "OUTSIDE_SELECT"),
                                    "The generator " + call.sql()
                                            + " can only be a whole item of a select list, or stand in FROM.")
                            .at(call.origin());
                }
            }
            if (!(node instanceof Aggregate)) {
                refuse(expression.collect(AggregateCall.class), node);
            }
            if (!(node instanceof Window || node instanceof Aggregate)) {
                refuse(expression.collect(WindowCall.class), node);
            }
        }
    }

    private static void refuse(List<? extends Expression> calls, LogicalPlan node) {
        for (Expression call : calls) {
            String condition = node instanceof Filter ? "INVALID_WHERE_CONDITION" : "UNSUPPORTED_EXPR_FOR_OPERATOR";
            String clause = switch (node) {
                case Filter _ -> "a filter's condition";
                case Sort _ -> "this ORDER BY; select it under an alias, and order by that";
                case Join _, LateralJoin _ -> "a join's condition";
                default -> node.nodeName();
            };
            throw new GraftException(condition, call.sql() + " cannot be computed in " + clause + ".")
                    .at(call.origin());
        }
    }
}
