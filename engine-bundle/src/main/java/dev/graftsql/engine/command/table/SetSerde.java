package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.HiveStorage;
import dev.graftsql.catalog.Partition;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.PartitionSpecs;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.Options;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code ALTER TABLE ... SET SERDE} and {@code SET SERDEPROPERTIES}, which for any other table sets the options of its format. */
public final class SetSerde extends BuiltInCommand<TableStatement.SetSerde> {
    public SetSerde(TableStatement.SetSerde statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.ALTER, statement.name());
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        Target target = scope.table(statement.name(), "ALTER TABLE ... SET SERDE");
        tables.checked(tables.context(target), statement.options());
        HiveStorage storage = target.table().hiveStorage();
        if (storage == null
                && (statement.serde() != null || !statement.partition().isEmpty())) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.ALTER_TABLE_SERDE_FOR_DATASOURCE_TABLE",
                    "Only a Hive table has a serde, or properties for one partition, and " + target.name()
                            + " is none.");
        }
        if (Options.get(statement.options(), Options.PATH).isPresent()) {
            throw target.unsupported("setting the option `path`: use SET LOCATION");
        }
        if (storage == null || statement.partition().isEmpty()) {
            scope.catalog()
                    .alter(
                            target.name(),
                            table -> table.withOptions(Options.merge(table.options(), statement.options()))
                                    .withHiveStorage(withSerde(table.hiveStorage())));
            return;
        }
        scope.catalog().edit(target.name().catalog(), editor -> {
            Partition present = PartitionSpecs.find(statement.partition(), target, scope.session(), editor);
            HiveStorage changed = withSerde(Objects.requireNonNullElse(present.hiveStorage(), storage));
            editor.replace(
                    present,
                    present.withOptions(Options.merge(
                                    present.options().isEmpty() ? target.table().options() : present.options(),
                                    statement.options()))
                            .withHiveStorage(storage.equals(changed) ? null : changed));
        });
    }

    private @Nullable HiveStorage withSerde(@Nullable HiveStorage storage) {
        return statement.serde() == null || storage == null
                ? storage
                : new HiveStorage(statement.serde(), storage.inputFormat(), storage.outputFormat());
    }
}
