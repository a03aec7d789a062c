package dev.graftsql.engine.command.describe;

import dev.graftsql.catalog.TableStatistics;
import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.catalog.column.ColumnDefaults;
import dev.graftsql.engine.catalog.column.ColumnNames;
import dev.graftsql.engine.catalog.temporary.TemporaryViews;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.datetime.DateTimeText;
import dev.graftsql.engine.datetime.Timestamps;
import dev.graftsql.engine.syntax.statement.DescribeStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code DESCRIBE table column}; with EXTENDED, its statistics too. */
public final class DescribeColumn extends BuiltInCommand<DescribeStatement.DescribeColumn> {
    public DescribeColumn(DescribeStatement.DescribeColumn statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.relation(
                statement.extended() ? Access.Action.INSPECT : Access.Action.DESCRIBE, statement.name());
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return textColumns("info_name", "info_value");
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        StructType schema = scope.schemaOf(statement.name());
        boolean temporary =
                scope.catalog().temporaryViews().find(statement.name()).isPresent();
        List<String> owner = temporary
                ? TemporaryViews.normalize(statement.name())
                : scope.catalog().tableName(statement.name()).parts();
        List<String> qualifier = TemporaryViews.normalize(
                statement.column().subList(0, statement.column().size() - 1));
        if (qualifier.size() > owner.size()
                || !owner.subList(owner.size() - qualifier.size(), owner.size()).equals(qualifier)) {
            ColumnNames.require(schema.names(), statement.column().getFirst(), scope.settings(), "COLUMN_NOT_FOUND");
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.DESC_TABLE_NESTED_COLUMN",
                    "DESCRIBE takes a column, and " + Identifiers.quote(statement.column())
                            + " is a field inside one.");
        }
        StructField field = schema.field(ColumnNames.require(
                schema.names(), statement.column().getLast(), scope.settings(), "COLUMN_NOT_FOUND"));
        rows.add("col_name", field.name());
        rows.add("data_type", CharTypes.declared(field.type(), field.metadata()).typeName());
        rows.add("comment", field.comment().orElse("NULL"));
        if (statement.extended()) {
            TableStatistics statistics =
                    temporary ? null : scope.relation(statement.name()).table().statistics();
            Optional<TableStatistics.Column> known =
                    Optional.ofNullable(statistics).map(all -> all.columns().get(field.name()));
            BiConsumer<String, Function<TableStatistics.Column, @Nullable Object>> add = (label, figure) ->
                    rows.add(label, known.map(figure).map(Object::toString).orElse("NULL"));
            add.accept(
                    "min",
                    figures ->
                            bound(figures.min(), field.type(), scope.settings().zone()));
            add.accept(
                    "max",
                    figures ->
                            bound(figures.max(), field.type(), scope.settings().zone()));
            add.accept("num_nulls", TableStatistics.Column::nullCount);
            add.accept("distinct_count", TableStatistics.Column::distinctCount);
            add.accept("avg_col_len", TableStatistics.Column::averageLength);
            add.accept("max_col_len", TableStatistics.Column::maxLength);
            rows.add("histogram", "NULL");
            Optional.ofNullable(field.metadata().get(ColumnDefaults.CURRENT))
                    .ifPresent(text -> rows.add("default", text));
        }
    }

    /** A timestamp is stored in UTC, and shown in the session's zone. */
    private static @Nullable String bound(@Nullable String text, DataType type, ZoneId zone) {
        long micros = text != null && type == AtomicType.TIMESTAMP
                ? DateTimeText.parseTimestamp(text, ZoneOffset.UTC)
                : DateTimeText.INVALID;
        return micros == DateTimeText.INVALID
                ? text
                : DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS Z", Locale.ROOT)
                        .format(Timestamps.toInstant(micros).atZone(zone));
    }
}
