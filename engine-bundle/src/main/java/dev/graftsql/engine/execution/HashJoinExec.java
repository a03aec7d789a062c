package dev.graftsql.engine.execution;

import dev.graftsql.engine.execution.join.HashJoin;
import dev.graftsql.engine.execution.join.JoinShape;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.plan.JoinType;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Joins by hashing one side. Each key is an equality whose left side reads the left child; with no keys, every pair is tested.
 * If {@code nullAware}, the one key also matches when either of its sides is NULL.
 */
public final class HashJoinExec extends BuiltInExec {
    private final JoinType joinType;
    private final boolean buildLeft;
    private final List<Comparison> keys;
    private final boolean nullAware;
    private final @Nullable Expression residual;
    private final List<Attribute> output;
    private final PhysicalPlan left;
    private final PhysicalPlan right;

    public HashJoinExec(
            JoinType joinType,
            boolean buildLeft,
            List<Comparison> keys,
            boolean nullAware,
            @Nullable Expression residual,
            List<Attribute> output,
            PhysicalPlan left,
            PhysicalPlan right) {
        super(List.of(left, right));
        this.joinType = joinType;
        this.buildLeft = buildLeft;
        this.keys = List.copyOf(keys);
        this.nullAware = nullAware;
        this.residual = residual;
        this.output = List.copyOf(output);
        this.left = left;
        this.right = right;
    }

    public JoinType joinType() {
        return joinType;
    }

    public boolean buildLeft() {
        return buildLeft;
    }

    public List<Comparison> keys() {
        return keys;
    }

    public boolean nullAware() {
        return nullAware;
    }

    public @Nullable Expression residual() {
        return residual;
    }

    @Override
    public List<Attribute> output() {
        return output;
    }

    public PhysicalPlan left() {
        return left;
    }

    public PhysicalPlan right() {
        return right;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new HashJoinExec(
                joinType, buildLeft, keys, nullAware, residual, output, children.get(0), children.get(1));
    }

    @Override
    public List<Expression> expressions() {
        return concat(keys, optional(residual));
    }

    @Override
    protected PhysicalPlan withExpressions(List<Expression> expressions) {
        return new HashJoinExec(
                joinType,
                buildLeft,
                narrow(expressions.subList(0, keys.size()), Comparison.class),
                nullAware,
                residual == null ? null : expressions.get(keys.size()),
                output,
                left,
                right);
    }

    @Override
    protected List<?> fields() {
        return Arrays.asList(joinType, buildLeft, keys, nullAware, residual, output);
    }

    @Override
    Pipeline start(OperatorRun run) {
        PhysicalPlan build = buildLeft ? left : right;
        PhysicalPlan probe = buildLeft ? right : left;
        var buildColumns = new InputColumns(build.output());
        var probeColumns = new InputColumns(probe.output());
        var shape = new JoinShape(
                joinType,
                buildLeft,
                side(buildColumns, buildLeft),
                side(probeColumns, !buildLeft),
                keys.stream().map(key -> !key.propagatesNull()).toList(),
                nullAware,
                residual == null ? null : run.compileCondition(residual, input()));
        var join = new HashJoin(shape, run.memory, run.tasks());
        join.build(run.project(run.open(build), buildColumns.expressions(), build.output()), run);
        if (join.isEmpty()) {
            return new Pipeline(List.of());
        }
        for (int i = 0; i < keys.size(); i++) {
            int key = i;
            Attribute column = copiedColumn(keysOf(!buildLeft).get(key));
            if (column != null) {
                run.query.joinFilters.offer(this, probe, column, () -> join.filter(key));
            }
        }
        Pipeline probeSide = run.open(probe);
        run.query.joinFilters.withdraw(this);
        return join.probe(run.project(probeSide, probeColumns.expressions(), probe.output()), run);
    }

    private JoinShape.Side side(InputColumns columns, boolean ofLeft) {
        int width = columns.expressions().size();
        int[] positions = columns.positionsOf(keysOf(ofLeft));
        return new JoinShape.Side(columns.types(), width, positions);
    }

    private List<Expression> keysOf(boolean ofLeft) {
        return keys.stream().map(key -> ofLeft ? key.left() : key.right()).toList();
    }

    @Override
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {
        boolean ofLeft = left.outputSet().contains(column);
        if (!ofLeft && (joinType == JoinType.LEFT_SINGLE || !right.outputSet().contains(column))) {
            return;
        }
        target.accept(ofLeft ? left : right, column);
        // A row of the other side can only matter to rows with an equal key.
        for (Comparison key : nullAware ? List.<Comparison>of() : keys) {
            Attribute other = copiedColumn(ofLeft ? key.right() : key.left());
            if (other != null && column.equals(copiedColumn(ofLeft ? key.left() : key.right()))) {
                target.accept(ofLeft ? right : left, other);
            }
        }
    }

    @Override
    public String nodeName() {
        return keys.isEmpty() ? "NestedLoopJoin" : "HashJoin";
    }

    @Override
    protected String details() {
        return joinType
                + (nullAware ? " null-aware" : "")
                + (buildLeft ? ", build left" : ", build right")
                + (keys.isEmpty() ? "" : ", " + keys)
                + (residual == null ? "" : ", " + residual);
    }
}
