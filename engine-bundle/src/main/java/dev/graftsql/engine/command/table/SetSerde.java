package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.HiveStorage;
import dev.graftsql.catalog.Partition;
import dev.graftsql.engine.catalog.Options;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code ALTER TABLE ... SET SERDE} and {@code SET SERDEPROPERTIES}, which for any other table sets the options of its format. */
public record SetSerde(
        List<String> name,
        PartitionSpec partition,
        @Nullable String serde,
        Map<String, String> options) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.ALTER, name);
    }

    @Override
    public void apply(CommandScope scope) {
        Target target = scope.table(name, "ALTER TABLE ... SET SERDE");
        scope.tables().checked(scope.tables().context(target), options);
        HiveStorage storage = target.table().hiveStorage();
        if (storage == null && (serde != null || !partition.isEmpty())) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.ALTER_TABLE_SERDE_FOR_DATASOURCE_TABLE",
                    "Only a Hive table has a serde, or properties for one partition, and " + target.name()
                            + " is none.");
        }
        if (Options.get(options, Options.PATH).isPresent()) {
            throw target.unsupported("setting the option `path`: use SET LOCATION");
        }
        if (storage == null || partition.isEmpty()) {
            scope.catalog()
                    .alter(
                            target.name(),
                            table -> table.withOptions(Options.merge(table.options(), options))
                                    .withHiveStorage(withSerde(table.hiveStorage())));
            return;
        }
        scope.catalog().edit(target.name().catalog(), editor -> {
            Partition present = partition.find(target, scope.session(), editor);
            HiveStorage changed = withSerde(Objects.requireNonNullElse(present.hiveStorage(), storage));
            editor.replace(
                    present,
                    present.withOptions(Options.merge(
                                    present.options().isEmpty() ? target.table().options() : present.options(),
                                    options))
                            .withHiveStorage(storage.equals(changed) ? null : changed));
        });
    }

    private @Nullable HiveStorage withSerde(@Nullable HiveStorage storage) {
        return serde == null || storage == null
                ? storage
                : new HiveStorage(serde, storage.inputFormat(), storage.outputFormat());
    }
}
