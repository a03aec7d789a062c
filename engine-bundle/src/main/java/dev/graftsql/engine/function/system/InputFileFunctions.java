package dev.graftsql.engine.function.system;

import dev.graftsql.engine.format.FileColumn;
import dev.graftsql.expression.Literal;
import dev.graftsql.function.Binding;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.function.Trait;
import dev.graftsql.vector.ConstantVector;
import java.util.List;

/** Declares the functions that tell which file a row came from. Over files, the optimizer turns them into columns. */
public final class InputFileFunctions {
    /** The columns that a function asks for. */
    public static final List<FileColumn> COLUMNS =
            List.of(FileColumn.NAME, FileColumn.BLOCK_START, FileColumn.BLOCK_LENGTH);

    private static final List<SqlFunction> ALL = List.of(
            declare(FileColumn.NAME, "The URI of the file that the row came from; empty if there is none.", "0"),
            declare(FileColumn.BLOCK_START, "0 for a row that came from a file, and otherwise -1.", "-1"),
            declare(
                    FileColumn.BLOCK_LENGTH,
                    "The size of the file that the row came from; -1 if there is none.",
                    "-1"));

    private InputFileFunctions() {}

    public static List<SqlFunction> all() {
        return ALL;
    }

    public static SqlFunction of(FileColumn column) {
        return ALL.stream()
                .filter(function -> function.name().equals(column.function()))
                .findFirst()
                .orElseThrow();
    }

    /** The value for a row that came from no file. */
    public static Literal withoutFile(FileColumn column) {
        return column == FileColumn.NAME ? Literal.of("") : Literal.of(-1L);
    }

    private static SqlFunction declare(FileColumn column, String help, String example) {
        Literal none = withoutFile(column);
        return SqlFunction.scalar(column.function())
                .help(help)
                .example(column == FileColumn.NAME ? "length(input_file_name())" : column.function() + "()", example)
                .with(Trait.NEVER_NULL, Trait.CANNOT_FAIL)
                .bind(_ -> Binding.stateful(
                        none.type(), _ -> batch -> ConstantVector.of(none.type(), none.value(), batch.size())));
    }
}
