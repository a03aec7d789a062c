package dev.graftsql.engine.execution;

import dev.graftsql.expression.Attribute;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanRequest;
import java.util.List;
import java.util.Objects;

/** Reads the stored rows of a CTE, or of the last round of a recursion. */
public final class CteScanExec extends BuiltInExec {
    private final long id;
    private final String name;
    private final List<Attribute> output;

    public CteScanExec(long id, String name, List<Attribute> output) {
        super(List.of());
        this.id = id;
        this.name = name;
        this.output = List.copyOf(output);
    }

    public long id() {
        return id;
    }

    public String name() {
        return name;
    }

    @Override
    public List<Attribute> output() {
        return output;
    }

    @Override
    protected List<?> fields() {
        return List.of(id, name, output);
    }

    @Override
    Pipeline start(OperatorRun run) {
        Source stored = Objects.requireNonNull(run.query.ctes.get(id)).get().source();
        var request = new ScanRequest(
                schema(),
                output.size(),
                run.query.joinFilters.of(this, output),
                run.session().settings());
        return Pipeline.of(() -> stored.splits().stream()
                .<Source.Split>map(split -> () -> request.filter(split.open()))
                .toList());
    }
}
