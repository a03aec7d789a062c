package dev.graftsql;

import dev.graftsql.internal.TextTable;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.stream.Stream;

/**
 * A query that is built by method calls and runs only at an action, such as {@link #collect}. It is immutable and holds
 * its plan unresolved, so each action sees the tables, settings and plugins of that moment. Actions run on the calling
 * thread. Graft implements this interface; methods may be added to it.
 */
public interface DataFrame {
    /** Keeps or computes the given columns. */
    DataFrame select(Column... columns);

    /** Keeps the named columns. */
    default DataFrame select(String... columns) {
        return select(Column.named(columns));
    }

    /** Computes columns written in SQL, such as {@code price * 2 AS twice}. */
    DataFrame selectExpr(String... expressions);

    /** Keeps the rows for which the condition is true. */
    DataFrame filter(Column condition);

    /** Keeps the rows for which a condition written in SQL is true. */
    DataFrame filter(String condition);

    /** Adds a column, or replaces the one of that name. */
    DataFrame withColumn(String name, Column column);

    /** Gives the rows a name by which their columns can be told apart in a join, as in {@code col("a.id")}. */
    DataFrame as(String alias);

    /** Joins by a condition. The type is inner, cross, left, right, full, semi or anti, or one of Spark's other spellings. */
    DataFrame join(DataFrame right, Column condition, String type);

    /** Joins on equal values of columns that both sides have, and keeps one copy of each. */
    DataFrame join(DataFrame right, List<String> columns, String type);

    /** Makes an inner join by a condition. */
    default DataFrame join(DataFrame right, Column condition) {
        return join(right, condition, "inner");
    }

    /** Makes an inner join on a column that both sides have. */
    default DataFrame join(DataFrame right, String column) {
        return join(right, List.of(column), "inner");
    }

    /** Groups the rows; with no keys, all rows are one group. */
    GroupedData groupBy(Column... keys);

    /** Groups the rows by the named columns. */
    default GroupedData groupBy(String key, String... more) {
        return groupBy(
                Column.named(Stream.concat(Stream.of(key), Stream.of(more)).toArray(String[]::new)));
    }

    /** Sorts the rows, ascending unless a key says otherwise. */
    DataFrame orderBy(Column... keys);

    /** Sorts the rows by the named columns, ascending. */
    default DataFrame orderBy(String... keys) {
        return orderBy(Column.named(keys));
    }

    /** Keeps the first rows. */
    DataFrame limit(int count);

    /** Appends the rows of another DataFrame, matching columns by position and keeping duplicates. */
    DataFrame union(DataFrame other);

    /** Removes duplicate rows. */
    DataFrame distinct();

    /** Returns a handle for one run, by which the rows can be streamed and the run cancelled. */
    SqlStatement prepare();

    /** Analyzes the query and returns its columns. */
    default StructType schema() {
        return prepare().schema();
    }

    /** Runs the query and returns all its rows. */
    default List<Row> collect() {
        try (QueryResult result = prepare().execute()) {
            return result.collect();
        }
    }

    /** Runs the query and counts its rows. */
    default long count() {
        return groupBy().count().collect().getFirst().getLong(0);
    }

    /** Prints the first 20 rows as a table on standard output. */
    default void show() {
        show(20);
    }

    /** Prints the first rows as a table on standard output. */
    default void show(int count) {
        try (QueryResult result = limit(count).prepare().execute()) {
            TextTable.print(result, System.out::println);
        }
    }

    /** Returns the text of EXPLAIN, or of EXPLAIN EXTENDED. */
    String explainText(boolean extended);

    /** Prints the physical plan on standard output. */
    default void explain() {
        explain(false);
    }

    /** Prints the physical plan, or all four plans, on standard output. */
    default void explain(boolean extended) {
        System.out.println(explainText(extended));
    }

    /** Starts describing a write of the rows. */
    DataFrameWriter write();

    /** Gives the query a name in its session. */
    void createOrReplaceTempView(String name);
}
