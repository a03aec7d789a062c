package dev.graftsql.engine.execution;

import dev.graftsql.engine.evaluation.ConditionFilter;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.plan.Relation;
import dev.graftsql.setting.Settings;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.TableSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** Reads some columns of a source, with filters on those and on others applied as it reads. */
public final class ScanExec extends BuiltInExec {
    private final List<String> name;
    private final TableSource source;
    private final List<Attribute> columns;
    private final List<Attribute> output;
    private final List<Expression> filters;
    private final OptionalLong limit;
    private final Settings settings;

    /** Of all the relation's columns and rows. */
    public ScanExec(Relation table, Settings settings) {
        this(table.name(), table.source(), table.output(), table.output(), List.of(), OptionalLong.empty(), settings);
    }

    private ScanExec(
            List<String> name,
            TableSource source,
            List<Attribute> columns,
            List<Attribute> output,
            List<? extends Expression> filters,
            OptionalLong limit,
            Settings settings) {
        super(List.of());
        this.name = List.copyOf(name);
        this.source = source;
        this.columns = List.copyOf(columns);
        this.output = List.copyOf(output);
        this.filters = List.copyOf(filters);
        this.limit = limit;
        this.settings = settings;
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
        return successor(new ScanExec(name, source, columns, newOutput, filters, limit, settings));
    }

    public ScanExec withFilters(List<? extends Expression> newFilters) {
        return successor(new ScanExec(name, source, columns, output, newFilters, limit, settings));
    }

    /** Tells the source that no more rows are kept. It may still give more. */
    public ScanExec withLimit(long rows) {
        return successor(new ScanExec(name, source, columns, output, filters, OptionalLong.of(rows), settings));
    }

    @Override
    public List<Expression> expressions() {
        return filters;
    }

    @Override
    protected PhysicalPlan withExpressions(List<Expression> expressions) {
        return new ScanExec(name, source, columns, output, expressions, limit, settings);
    }

    @Override
    protected List<?> fields() {
        return List.of(name, source, columns, output, filters, limit);
    }

    @Override
    Pipeline start(OperatorRun run) {
        List<Expression> terms = filters.stream()
                .map(run::bind)
                .flatMap(filter -> And.terms(filter).stream())
                .toList();
        if (terms.stream().anyMatch(Literal.class::isInstance)) {
            return new Pipeline(List.of());
        }
        List<Attribute> read = columnsRead(terms);
        var all = new ArrayList<>(ConditionFilter.of(terms, read));
        all.addAll(run.query.joinFilters.of(this, read));
        var request = new ScanRequest(
                Attribute.schemaOf(read),
                output.size(),
                all,
                limit,
                run.session().settings());
        return Pipeline.of(run.query.progress.track(this, source.scan(request)));
    }

    private List<Attribute> columnsRead(List<Expression> terms) {
        var needed = new LinkedHashSet<>(output);
        terms.forEach(term -> needed.addAll(term.references()));
        // The source knows its columns by name, and references elsewhere may spell a name in another case.
        Map<Attribute, Attribute> declared =
                columns.stream().collect(Collectors.toMap(column -> column, column -> column));
        return needed.stream()
                .map(column -> declared.getOrDefault(column, column))
                .toList();
    }

    @Override
    protected String details() {
        return source.description() + " " + String.join(".", name) + output
                + (filters.isEmpty() ? "" : ", filters: " + filters)
                + pushed().map(text -> ", pushed: " + text).orElse("");
    }

    private Optional<String> pushed() {
        List<Expression> known = filters.stream()
                .filter(filter -> !filter.contains(PlannedSubquery.class) && !filter.contains(SubqueryExpression.class))
                .toList();
        List<Attribute> read = columnsRead(filters);
        List<ScanFilter> terms = ConditionFilter.of(
                known.stream().flatMap(filter -> And.terms(filter).stream()).toList(), read);
        return source.describeScan(new ScanRequest(
                Attribute.schemaOf(read),
                output.size(),
                terms,
                known.size() == filters.size() ? limit : OptionalLong.empty(),
                settings));
    }
}
