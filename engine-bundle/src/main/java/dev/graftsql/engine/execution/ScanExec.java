package dev.graftsql.engine.execution;

import dev.graftsql.engine.evaluation.ConditionFilter;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.TableSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads some columns of a source, with filters on those and on others applied as it reads. */
public final class ScanExec extends BuiltInExec {
    private final List<String> name;
    private final TableSource source;
    private final List<Attribute> columns;
    private final List<Attribute> output;
    private final List<Expression> filters;

    public ScanExec(
            List<String> name,
            TableSource source,
            List<Attribute> columns,
            List<Attribute> output,
            List<? extends Expression> filters) {
        super(List.of());
        this.name = List.copyOf(name);
        this.source = source;
        this.columns = List.copyOf(columns);
        this.output = List.copyOf(output);
        this.filters = List.copyOf(filters);
    }

    public List<String> name() {
        return name;
    }

    public TableSource source() {
        return source;
    }

    public List<Attribute> columns() {
        return columns;
    }

    @Override
    public List<Attribute> output() {
        return output;
    }

    public List<Expression> filters() {
        return filters;
    }

    public ScanExec withOutput(List<Attribute> newOutput) {
        return successor(new ScanExec(name, source, columns, newOutput, filters));
    }

    public ScanExec withFilters(List<? extends Expression> newFilters) {
        return successor(new ScanExec(name, source, columns, output, newFilters));
    }

    @Override
    public List<Expression> expressions() {
        return filters;
    }

    @Override
    protected PhysicalPlan withExpressions(List<Expression> expressions) {
        return new ScanExec(name, source, columns, output, expressions);
    }

    @Override
    protected List<?> fields() {
        return List.of(name, source, columns, output, filters);
    }

    @Override
    Pipeline start(OperatorRun run) {
        List<Expression> terms = filters.stream()
                .map(run::bind)
                .flatMap(filter -> And.terms(filter).stream())
                .toList();
        var needed = new LinkedHashSet<>(output);
        terms.forEach(term -> needed.addAll(term.references()));
        // The source knows its columns by name, and references elsewhere may spell a name in another case.
        Map<Attribute, Attribute> declared =
                columns.stream().collect(Collectors.toMap(column -> column, column -> column));
        List<Attribute> read = needed.stream()
                .map(column -> declared.getOrDefault(column, column))
                .toList();
        List<Expression> rowTerms =
                terms.stream().filter(term -> !(term instanceof Literal)).toList();
        if (rowTerms.size() < terms.size()) {
            return new Pipeline(List.of());
        }
        var all = new ArrayList<>(ConditionFilter.of(rowTerms, read));
        all.addAll(run.query.joinFilters.of(this, read));
        var request = new ScanRequest(
                Attribute.schemaOf(read), output.size(), all, run.session().settings());
        return Pipeline.of(run.query.progress.track(this, source.scan(request)));
    }

    @Override
    protected String details() {
        return source.description() + " " + String.join(".", name) + output
                + (filters.isEmpty() ? "" : ", filters: " + filters);
    }
}
