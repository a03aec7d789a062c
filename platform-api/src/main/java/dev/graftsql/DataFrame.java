package dev.graftsql;

import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Exists;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.ScalarSubquery;
import dev.graftsql.internal.base.TextTable;
import dev.graftsql.plan.Distinct;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LateralJoin;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Offset;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sample;
import dev.graftsql.plan.SetOperation;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.SubqueryAlias;
import dev.graftsql.plan.Union;
import dev.graftsql.plan.UnresolvedHint;
import dev.graftsql.type.StructType;
import dev.graftsql.unresolved.ColumnAliases;
import dev.graftsql.unresolved.FrameMark;
import dev.graftsql.unresolved.FrameOperation;
import dev.graftsql.unresolved.FrameStep;
import dev.graftsql.unresolved.UnionByName;
import dev.graftsql.unresolved.UsingJoin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A query that is built by method calls and runs only at an action, such as {@link #collect}. It is immutable and holds
 * its plan unresolved, so each action sees the tables, settings and plugins of that moment. Actions run on the calling
 * thread. Graft implements this interface; methods may be added to it.
 */
public interface DataFrame {
    /** Returns the session that runs this DataFrame. */
    GraftSession session();

    /** Returns the unresolved plan, over which {@link GraftSession#frame} can put any node. */
    @Experimental
    FrameMark plan();

    /** Names a column of this very DataFrame, or all for {@code *}. Over a join it means this side's, whatever the other has. */
    default Column col(String name) {
        return new Column(Column.col(name).expression().withTag(FrameMark.SOURCE, plan().id()));
    }

    /** Stands for this DataFrame's columns whose whole names match a regular expression, which backticks enclose. */
    default Column colRegex(String pattern) {
        return new Column(Column.colRegex(pattern).expression().withTag(FrameMark.SOURCE, plan().id()));
    }

    /** Keeps or computes the given columns. */
    default DataFrame select(Column... columns) {
        return session().frame(new Project(FrameNodes.items(FrameNodes.expressions(columns)), plan()));
    }

    /** Keeps the named columns. */
    default DataFrame select(String... columns) {
        return select(Column.named(columns));
    }

    /** Computes columns written in SQL, such as {@code price * 2 AS twice}. */
    default DataFrame selectExpr(String... expressions) {
        return select(Arrays.stream(expressions).map(Column::expr).toArray(Column[]::new));
    }

    /** Keeps the rows for which the condition is true. */
    default DataFrame filter(Column condition) {
        return session().frame(new Filter(condition.expression(), plan()));
    }

    /** Keeps the rows for which a condition written in SQL is true. */
    default DataFrame filter(String condition) {
        return filter(Column.expr(condition));
    }

    /** The same as {@link #filter(Column)}. */
    default DataFrame where(Column condition) {
        return filter(condition);
    }

    /** The same as {@link #filter(String)}. */
    default DataFrame where(String condition) {
        return filter(condition);
    }

    /** Adds a column, or replaces the one of that name. */
    default DataFrame withColumn(String name, Column column) {
        return withColumns(Map.of(name, column));
    }

    /** Adds or replaces several columns, in the map's order. */
    default DataFrame withColumns(Map<String, Column> columns) {
        return FrameNodes.step(
                this,
                new FrameOperation.WithColumns(),
                columns.entrySet().stream()
                        .map(column -> column.getValue().as(column.getKey()).expression())
                        .toList());
    }

    /** Replaces a column's metadata. */
    default DataFrame withMetadata(String name, Map<String, String> metadata) {
        return FrameNodes.step(
                this,
                new FrameOperation.WithColumns(),
                List.of(col(name).as(name, metadata).expression()));
    }

    /** Renames a column, if there is one of that name. */
    default DataFrame withColumnRenamed(String name, String newName) {
        return withColumnsRenamed(Map.of(name, newName));
    }

    /** Renames several columns, one after the other in the map's order. */
    default DataFrame withColumnsRenamed(Map<String, String> newNames) {
        return FrameNodes.step(
                this,
                new FrameOperation.Rename(List.copyOf(newNames.keySet()), List.copyOf(newNames.values())),
                List.of());
    }

    /** Drops every column of these names. */
    default DataFrame drop(String... names) {
        return FrameNodes.step(this, new FrameOperation.Drop(List.of(names)), List.of());
    }

    /** Drops the given columns, such as one side's key after a join. */
    default DataFrame drop(Column... columns) {
        return FrameNodes.step(this, new FrameOperation.Drop(List.of()), FrameNodes.expressions(columns));
    }

    /** Renames all the columns. */
    default DataFrame toDF(String... names) {
        return session().frame(new ColumnAliases(List.of(names), false, plan()));
    }

    /** Picks and casts columns, and the fields of structs, by the schema's names. One that is missing is NULL. */
    default DataFrame to(StructType schema) {
        return FrameNodes.step(this, new FrameOperation.ToSchema(schema), List.of());
    }

    /** Gives the rows a name by which their columns can be told apart in a join, as in {@code col("a.id")}. */
    default DataFrame as(String alias) {
        return session().frame(new SubqueryAlias(alias, plan()));
    }

    /** The same as {@link #as}. */
    default DataFrame alias(String alias) {
        return as(alias);
    }

    /** Gives a hint, such as {@code broadcast}. The parameters are Columns or constants. */
    default DataFrame hint(String name, Object... parameters) {
        return session().frame(new UnresolvedHint(name, Column.expressionsOf(parameters), plan()));
    }

    /** Applies a function to this DataFrame, so that steps of one's own can be chained. */
    default DataFrame transform(Function<DataFrame, DataFrame> step) {
        return step.apply(this);
    }

    /** Joins by a condition. The type is inner, cross, left, right, full, semi or anti, or one of Spark's other spellings. */
    default DataFrame join(DataFrame right, Column condition, String type) {
        return session()
                .frame(new Join(
                        plan(), FrameNodes.planOf(right, this), FrameNodes.joinType(type), condition.expression()));
    }

    /** Joins on equal values of columns that both sides have, and keeps one copy of each. */
    default DataFrame join(DataFrame right, List<String> columns, String type) {
        return session()
                .frame(new UsingJoin(
                        plan(), FrameNodes.planOf(right, this), FrameNodes.joinType(type), false, columns));
    }

    /** Makes an inner join by a condition. */
    default DataFrame join(DataFrame right, Column condition) {
        return join(right, condition, "inner");
    }

    /** Makes an inner join on a column that both sides have. */
    default DataFrame join(DataFrame right, String column) {
        return join(right, List.of(column), "inner");
    }

    /** Pairs every row with every row of the other side. */
    default DataFrame crossJoin(DataFrame right) {
        return session().frame(new Join(plan(), FrameNodes.planOf(right, this), JoinType.CROSS, null));
    }

    /** Joins with a DataFrame that can name this one's columns. The type is inner, cross or left. */
    default DataFrame lateralJoin(DataFrame right, Column condition, String type) {
        JoinType joinType = FrameNodes.joinType(type);
        if (!joinType.isInner() && joinType != JoinType.LEFT_OUTER) {
            throw new GraftException(
                    "UNSUPPORTED_JOIN_TYPE", "A lateral join is inner, cross or left, not " + type + ".");
        }
        return session()
                .frame(new LateralJoin(plan(), FrameNodes.planOf(right, this), joinType, condition.expression()));
    }

    /** Stands for this DataFrame's one value, as a subquery that can name the columns around it. */
    default Column scalar() {
        return new Column(new ScalarSubquery(plan()));
    }

    /** Stands for whether this DataFrame has a row, as a subquery that can name the columns around it. */
    default Column exists() {
        return new Column(new Exists(plan()));
    }

    /** Groups the rows; with no keys, all rows are one group. */
    default GroupedData groupBy(Column... keys) {
        return new Groups(this, FrameNodes.expressions(keys), List.of());
    }

    /** Groups the rows by the named columns. */
    default GroupedData groupBy(String key, String... more) {
        return groupBy(Column.named(FrameNodes.prepend(key, more)));
    }

    /** Groups the rows by all the keys, by all but the last, and so on down to none. */
    default GroupedData rollup(Column... keys) {
        return Groups.rollup(this, FrameNodes.expressions(keys));
    }

    /** As {@link #rollup(Column...)}, by the named columns. */
    default GroupedData rollup(String key, String... more) {
        return rollup(Column.named(FrameNodes.prepend(key, more)));
    }

    /** Groups the rows by every subset of the keys. */
    default GroupedData cube(Column... keys) {
        return Groups.cube(this, FrameNodes.expressions(keys));
    }

    /** As {@link #cube(Column...)}, by the named columns. */
    default GroupedData cube(String key, String... more) {
        return cube(Column.named(FrameNodes.prepend(key, more)));
    }

    /** Groups the rows by each of the given subsets of the keys. */
    default GroupedData groupingSets(List<List<Column>> sets, Column... keys) {
        return Groups.ofSets(this, FrameNodes.expressions(keys), sets);
    }

    /** Computes aggregates over all the rows. */
    default DataFrame agg(Column... aggregates) {
        return groupBy().agg(aggregates);
    }

    /** Gives a row for each of the value columns: the ids, the column's name, and its value. */
    default DataFrame unpivot(Column[] ids, Column[] values, String variableName, String valueName) {
        return FrameNodes.step(
                this,
                new FrameOperation.Melt(ids.length, false, variableName, valueName),
                Stream.concat(Stream.of(ids), Stream.of(values))
                        .map(Column::expression)
                        .toList());
    }

    /** Unpivots every column but the ids. */
    default DataFrame unpivot(Column[] ids, String variableName, String valueName) {
        return FrameNodes.step(
                this, new FrameOperation.Melt(ids.length, true, variableName, valueName), FrameNodes.expressions(ids));
    }

    /** Turns columns into rows, and rows into columns named by the index: at most one column, by default the first. */
    default DataFrame transpose(Column... index) {
        return FrameNodes.step(this, new FrameOperation.Transpose(), FrameNodes.expressions(index));
    }

    /** Sorts the rows, ascending unless a key says otherwise. */
    default DataFrame orderBy(Column... keys) {
        return keys.length == 0 ? this : session().frame(new Sort(FrameNodes.order(keys), true, plan()));
    }

    /** Sorts the rows by the named columns, ascending. */
    default DataFrame orderBy(String... keys) {
        return orderBy(Column.named(keys));
    }

    /** The same as {@link #orderBy(Column...)}. */
    default DataFrame sort(Column... keys) {
        return orderBy(keys);
    }

    /** The same as {@link #orderBy(String...)}. */
    default DataFrame sort(String... keys) {
        return orderBy(keys);
    }

    /** Keeps the first rows. */
    default DataFrame limit(int count) {
        return session().frame(new Limit(count, plan()));
    }

    /** Skips the first rows. */
    default DataFrame offset(int count) {
        return session().frame(new Offset(Literal.of(count), plan()));
    }

    /** Appends the rows of another DataFrame, matching columns by position and keeping duplicates. */
    default DataFrame union(DataFrame other) {
        return session().frame(new Union(List.of(plan(), FrameNodes.planOf(other, this)), List.of()));
    }

    /** Appends the rows of another DataFrame, matching columns by name. */
    default DataFrame unionByName(DataFrame other) {
        return unionByName(other, false);
    }

    /** As {@link #unionByName(DataFrame)}; a column that one side lacks may be allowed, and is NULL there. */
    default DataFrame unionByName(DataFrame other, boolean allowMissingColumns) {
        return session().frame(new UnionByName(List.of(plan(), FrameNodes.planOf(other, this)), allowMissingColumns));
    }

    /** Keeps the distinct rows that the other DataFrame has too. */
    default DataFrame intersect(DataFrame other) {
        return combine(SetOperation.Kind.INTERSECT, false, other);
    }

    /** Keeps each row as often as both DataFrames have it. */
    default DataFrame intersectAll(DataFrame other) {
        return combine(SetOperation.Kind.INTERSECT, true, other);
    }

    /** Keeps the distinct rows that the other DataFrame lacks. */
    default DataFrame except(DataFrame other) {
        return combine(SetOperation.Kind.EXCEPT, false, other);
    }

    /** Removes one row for each equal one of the other DataFrame. */
    default DataFrame exceptAll(DataFrame other) {
        return combine(SetOperation.Kind.EXCEPT, true, other);
    }

    /** Removes duplicate rows. */
    default DataFrame distinct() {
        return session().frame(new Distinct(plan()));
    }

    /** Keeps one row for each value of the named columns, or with no names of all columns. */
    default DataFrame dropDuplicates(String... columns) {
        return columns.length == 0
                ? distinct()
                : FrameNodes.step(this, new FrameOperation.DropDuplicates(List.of(columns)), List.of());
    }

    /** Keeps a stream's first row for each value of the named columns, until the watermark has passed it by its delay. */
    @Experimental
    default DataFrame dropDuplicatesWithinWatermark(String... columns) {
        return FrameNodes.step(this, new FrameOperation.DropDuplicatesWithinWatermark(List.of(columns)), List.of());
    }

    /** Names a stream's event time, and how late its rows may come, as in {@code 10 minutes}. Other DataFrames stay as they are. */
    @Experimental
    default DataFrame withWatermark(String column, String delay) {
        return FrameNodes.step(
                this,
                new FrameOperation.WithWatermark(),
                FrameNodes.expressions(Column.col(column), Column.lit(delay).cast("INTERVAL")));
    }

    /** Whether it reads a stream. */
    @Experimental
    boolean isStreaming();

    /** Begins to describe where the rows of a stream go. */
    @Experimental
    default DataStreamWriter writeStream() {
        return new DataStreamWriter(this);
    }

    /** Keeps each row with a probability. Every action on the result draws alike. */
    default DataFrame sample(double fraction) {
        return sample(fraction, ThreadLocalRandom.current().nextLong());
    }

    /** Keeps each row with a probability. The same seed keeps the same of the same rows. */
    default DataFrame sample(double fraction, long seed) {
        return sample(false, fraction, seed);
    }

    /** With replacement, keeps each row so many times on average. */
    default DataFrame sample(boolean withReplacement, double fraction, long seed) {
        return session().frame(new Sample(new Sample.Draw(0, fraction, withReplacement, seed), plan()));
    }

    /** Deals the rows out to DataFrames whose sizes are about as the weights. */
    default List<DataFrame> randomSplit(double[] weights, long seed) {
        double total = Arrays.stream(weights).sum();
        LogicalPlan sorted = new FrameStep(new FrameOperation.SortByAll(), List.of(), plan());
        List<DataFrame> parts = new ArrayList<>();
        double before = 0;
        for (double weight : weights) {
            double upTo = parts.size() == weights.length - 1 ? total : before + weight;
            parts.add(session().frame(new Sample(new Sample.Draw(before / total, upTo / total, false, seed), sorted)));
            before = upTo;
        }
        return parts;
    }

    /** Returns the methods for missing values. */
    default DataFrameNaFunctions na() {
        return new DataFrameNaFunctions(this);
    }

    /** Returns the statistical methods. */
    default DataFrameStatFunctions stat() {
        return new DataFrameStatFunctions(this);
    }

    /** Gives the count, mean, standard deviation, minimum and maximum of the named columns, or of all numbers and text. */
    default DataFrame describe(String... columns) {
        return (columns.length == 0 ? this : select(columns)).summary("count", "mean", "stddev", "min", "max");
    }

    /** Gives the named statistics, among them percentiles such as {@code 90%}; by default those of {@link #describe} and the quartiles. */
    default DataFrame summary(String... statistics) {
        List<String> wanted = statistics.length > 0
                ? List.of(statistics)
                : List.of("count", "mean", "stddev", "min", "25%", "50%", "75%", "max");
        return FrameNodes.step(this, new FrameOperation.Summary(wanted), FrameNodes.columnsOrAll());
    }

    /** Makes each action compute aggregates over these rows as they pass, for the observation. */
    default DataFrame observe(Observation observation, Column... metrics) {
        return FrameNodes.step(this, new FrameOperation.Observe(observation), FrameNodes.expressions(metrics));
    }

    /** Keeps the rows in the platform's cache from the next action on, for this DataFrame and those made from it. Returns this one. */
    DataFrame cache();

    /** Ends the caching, and returns this DataFrame. */
    DataFrame unpersist();

    /** Tells whether this DataFrame is cached, or is a table or view that is. */
    boolean isCached();

    /** Runs the query, and returns a DataFrame that holds its rows in memory and has forgotten their plan. */
    DataFrame localCheckpoint();

    /** Returns a handle for one run, by which the rows can be streamed and the run cancelled. */
    default SqlStatement prepare() {
        return session().prepare(plan());
    }

    /** Analyzes the query and returns its columns. */
    default StructType schema() {
        return prepare().schema();
    }

    /** Analyzes the query and returns the names of its columns. */
    default List<String> columns() {
        return schema().names();
    }

    /** Returns the files that the query may read. A user who is not an admin sees none of a table that a policy restricts. */
    List<String> inputFiles();

    /** Tells whether both DataFrames have the same analyzed plan, but for the names that they give. */
    boolean sameSemantics(DataFrame other);

    /** Returns a hash that agrees with {@link #sameSemantics}, within one process. */
    int semanticHash();

    /** Runs the query and returns all its rows. */
    default List<Row> collect() {
        try (QueryResult result = prepare().execute()) {
            return result.collect();
        }
    }

    /** Runs the query and returns its first rows. */
    default List<Row> head(int count) {
        return limit(count).collect();
    }

    /** Runs the query and returns its first row, which it must have. */
    default Row first() {
        return head(1).getFirst();
    }

    /** Runs the query and tells whether it has no row. */
    default boolean isEmpty() {
        return select(new Column[0]).head(1).isEmpty();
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
            TextTable.print(result.schema(), result::next, result::text, System.out::println);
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

    /** Starts describing a write of the rows to a table, named as in SQL. */
    default DataFrameWriterV2 writeTo(String table) {
        return new DataFrameWriterV2(this, table);
    }

    /** Starts describing a MERGE of these rows into a table, whose columns the condition names by the table's name. */
    default MergeIntoWriter mergeInto(String table, Column condition) {
        return new MergeIntoWriter(this, table, condition);
    }

    /** Gives the query a name in its session, which must be free. */
    void createTempView(String name);

    /** Gives the query a name in its session. */
    void createOrReplaceTempView(String name);

    /** Gives the query a name in {@code global_temp}, for all sessions, which must be free. */
    void createGlobalTempView(String name);

    /** Gives the query a name in {@code global_temp}, for all sessions. */
    void createOrReplaceGlobalTempView(String name);

    private DataFrame combine(SetOperation.Kind kind, boolean all, DataFrame other) {
        return session().frame(new SetOperation(kind, all, plan(), FrameNodes.planOf(other, this)));
    }
}
