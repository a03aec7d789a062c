package dev.graftsql.engine.evaluation;

import dev.graftsql.expression.And;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.physical.Evaluator;
import dev.graftsql.physical.Selector;
import dev.graftsql.type.DecimalType;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Comparisons of one operand with constants that are stored as longs, as one test: {@code low <= operand <= high}. */
record LongRange(Expression operand, long low, long high) {
    /** The range that a condition is, or null if it is none. */
    static @Nullable LongRange of(Expression condition) {
        if (condition instanceof And and) {
            LongRange all = null;
            for (Expression term : and.children()) {
                LongRange next = of(term);
                if (next == null || all != null && !all.operand.equals(next.operand)) {
                    return null;
                }
                all = all == null
                        ? next
                        : new LongRange(all.operand, Math.max(all.low, next.low), Math.min(all.high, next.high));
            }
            return all;
        }
        if (!(condition instanceof Comparison written)) {
            return null;
        }
        Comparison comparison = written.left() instanceof Literal ? written.mirrored() : written;
        Long bound = comparison.right() instanceof Literal literal ? storedLong(literal) : null;
        if (bound == null || bound == Long.MIN_VALUE || bound == Long.MAX_VALUE || !comparison.isDeterministic()) {
            return null;
        }
        Expression operand = comparison.left();
        return switch (comparison.operator()) {
            case EQUAL, NULL_SAFE_EQUAL -> new LongRange(operand, bound, bound);
            case LESS -> new LongRange(operand, Long.MIN_VALUE, bound - 1);
            case LESS_OR_EQUAL -> new LongRange(operand, Long.MIN_VALUE, bound);
            case GREATER -> new LongRange(operand, bound + 1, Long.MAX_VALUE);
            case GREATER_OR_EQUAL -> new LongRange(operand, bound, Long.MAX_VALUE);
        };
    }

    /** The long that a vector would hold for the literal, or null. */
    static @Nullable Long storedLong(Literal literal) {
        if (literal.value() instanceof BigDecimal decimal && literal.type() instanceof DecimalType type) {
            BigInteger digits = decimal.setScale(type.scale()).unscaledValue();
            return digits.bitLength() < Long.SIZE ? digits.longValue() : null;
        }
        return literal.value() instanceof Long number ? number : null;
    }

    /** The terms, with neighbours that bound the same operand put under one AND. */
    static List<Expression> merge(List<Expression> terms) {
        var merged = new ArrayList<Expression>();
        for (Expression term : terms) {
            Expression both = merged.isEmpty() ? null : new And(List.of(merged.getLast(), term));
            if (both != null && of(both) != null) {
                merged.set(merged.size() - 1, both);
            } else {
                merged.add(term);
            }
        }
        return merged;
    }

    static @Nullable Selector selector(Expression condition, ExpressionCompiler compiler) {
        LongRange range = of(condition);
        if (range == null) {
            return null;
        }
        Evaluator operand = compiler.compile(range.operand);
        return (input, rows) -> range.select(operand.evaluate(input).flat(), rows);
    }

    /** The condition as a column, in one pass if it bounds a column of longs on both sides. */
    static Evaluator evaluator(And condition, ExpressionCompiler compiler, Evaluator termByTerm) {
        LongRange range = of(condition);
        if (range == null
                || range.low > range.high
                || !range.operand.children().isEmpty()
                || condition.collect(Comparison.class).stream()
                        .anyMatch(term -> term.operator() == Comparison.Operator.NULL_SAFE_EQUAL)) {
            return termByTerm;
        }
        Evaluator operand = compiler.compile(range.operand);
        return input -> operand.evaluate(input).flat() instanceof LongVector values
                ? Truth.of(
                        areWithin(values.values(), values.size(), range.low, range.high - range.low),
                        values.size(),
                        values.nulls())
                : termByTerm.evaluate(input);
    }

    private static boolean[] areWithin(long[] values, int size, long low, long span) {
        var within = new boolean[size];
        for (int row = 0; row < size; row++) {
            within[row] = outside(values[row] - low, span) == 0;
        }
        return within;
    }

    /** The borrow of the unsigned subtraction {@code span - offset}. */
    private static int outside(long offset, long span) {
        return (int) ((~span & offset | (~span | offset) & (span - offset)) >>> 63);
    }

    private int select(FlatVector values, int[] rows) {
        if (low > high) {
            return 0;
        }
        if (values instanceof LongVector longs) {
            return Selections.dropNulls(values, rows, within(longs.values(), longs.size(), low, high - low, rows));
        }
        int count = 0;
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) instanceof BigDecimal wide && holds(wide.unscaledValue())) {
                rows[count++] = row;
            }
        }
        return count;
    }

    /** An end at the limit of a long stands for no end. */
    private boolean holds(BigInteger digits) {
        long clamped = digits.bitLength() < Long.SIZE
                ? digits.longValue()
                : digits.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        return low <= clamped && clamped <= high;
    }

    private static int within(long[] values, int size, long low, long span, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += 1 - outside(values[row] - low, span);
        }
        return count;
    }
}
