package dev.graftsql.engine.session;

import dev.graftsql.DataFrameWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects how a DataFrame's rows are to be written. */
final class FrameWriter implements DataFrameWriter {
    private final Frame frame;
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable String format;
    private String mode = "error";
    private List<String> partitionColumns = List.of();

    FrameWriter(Frame frame) {
        this.frame = frame;
    }

    @Override
    public DataFrameWriter format(String name) {
        format = name;
        return this;
    }

    @Override
    public DataFrameWriter mode(String name) {
        mode = name;
        return this;
    }

    @Override
    public DataFrameWriter option(String key, Object value) {
        options.put(key, value.toString());
        return this;
    }

    @Override
    public DataFrameWriter partitionBy(String... columns) {
        partitionColumns = List.of(columns);
        return this;
    }

    @Override
    public void save() {
        save(options.getOrDefault("path", ""));
    }

    @Override
    public void save(String path) {
        frame.run(
                "save " + path,
                (query, _) -> DataFrameCommands.save(path, format, mode, options, partitionColumns, query));
    }

    @Override
    public void saveAsTable(String table) {
        frame.run(
                "saveAsTable " + table,
                (query, context) -> DataFrameCommands.saveAsTable(
                        context.parser().parseIdentifier(table), format, mode, options, partitionColumns, query));
    }

    @Override
    public void insertInto(String table) {
        frame.run(
                "insertInto " + table,
                (query, context) ->
                        DataFrameCommands.insertInto(context.parser().parseIdentifier(table), mode, options, query));
    }
}
