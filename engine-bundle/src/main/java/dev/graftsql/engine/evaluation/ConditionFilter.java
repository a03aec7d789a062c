package dev.graftsql.engine.evaluation;

import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.physical.Selector;
import dev.graftsql.source.ColumnStatistics;
import dev.graftsql.source.ScanFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A part of a WHERE clause, as a filter that a source can apply. */
public final class ConditionFilter implements ScanFilter {
    private final Expression condition;
    private final List<Attribute> input;
    private final int[] columns;
    private final List<Attribute> declared;
    private @Nullable Supplier<Selector> selectors;

    private ConditionFilter(Expression condition, List<Attribute> scanColumns) {
        this.condition = condition;
        input = List.copyOf(condition.references());
        columns = input.stream().mapToInt(scanColumns::indexOf).toArray();
        declared = IntStream.of(columns).mapToObj(scanColumns::get).toList();
    }

    /** Filters for deterministic terms, in order. Terms that read the same columns and cannot fail become one. */
    public static List<ScanFilter> of(List<Expression> terms, List<Attribute> columns) {
        var groups = new ArrayList<List<Expression>>();
        var safeGroups = new HashMap<Set<Attribute>, List<Expression>>();
        for (Expression term : terms) {
            List<Expression> group = term.canFail() ? null : safeGroups.get(term.references());
            if (group == null) {
                group = new ArrayList<>();
                groups.add(group);
                if (!term.canFail()) {
                    safeGroups.put(term.references(), group);
                }
            }
            group.add(term);
        }
        return groups.stream()
                .<ScanFilter>map(group -> new ConditionFilter(And.of(group), columns))
                .toList();
    }

    @Override
    public int[] columns() {
        return columns;
    }

    @Override
    public Optional<Expression> condition() {
        return Optional.of(condition.transformUp(
                Attribute.class,
                column -> column.withName(declared.get(input.indexOf(column)).name())));
    }

    @Override
    public boolean canFail() {
        return condition.canFail();
    }

    @Override
    public boolean isOptional() {
        return false;
    }

    @Override
    public Selector newSelector() {
        return compiled().get();
    }

    /** A filter that another system applies, or that is only shown, is never compiled. */
    private synchronized Supplier<Selector> compiled() {
        if (selectors == null) {
            selectors = ExpressionCompiler.selector(condition, input);
        }
        return selectors;
    }

    @Override
    public boolean mightMatch(List<ColumnStatistics> statistics) {
        return new StatisticsTest(column -> statistics.get(input.indexOf(column))).mightBeTrue(condition);
    }

    @Override
    public String toString() {
        return condition.toString();
    }
}
