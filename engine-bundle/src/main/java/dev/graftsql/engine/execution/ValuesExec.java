package dev.graftsql.engine.execution;

import dev.graftsql.expression.Attribute;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.physical.Source;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives rows that are part of the plan. */
public final class ValuesExec extends BuiltInExec {
    private final List<Attribute> output;
    private final List<List<@Nullable Object>> rows;

    public ValuesExec(List<Attribute> output, List<List<@Nullable Object>> rows) {
        super(List.of());
        this.output = List.copyOf(output);
        this.rows = List.copyOf(rows);
    }

    @Override
    public List<Attribute> output() {
        return output;
    }

    public List<List<@Nullable Object>> rows() {
        return rows;
    }

    @Override
    protected List<?> fields() {
        return List.of(output, rows);
    }

    @Override
    Pipeline start(OperatorRun run) {
        var batches = new ArrayList<Batch>();
        for (int from = 0; from < rows.size(); from += Batch.TARGET_ROWS) {
            batches.add(Batch.of(typesOf(output), rows.subList(from, Math.min(rows.size(), from + Batch.TARGET_ROWS))));
        }
        return Pipeline.of(Source.of(batches));
    }

    @Override
    protected String details() {
        return output + ", " + rows.size() + (rows.size() == 1 ? " row" : " rows");
    }
}
