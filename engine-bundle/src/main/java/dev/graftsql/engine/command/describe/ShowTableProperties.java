package dev.graftsql.engine.command.describe;

import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Secrets;
import dev.graftsql.type.StructField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code SHOW TBLPROPERTIES}: the properties, and the options as {@code option.KEY}. */
public record ShowTableProperties(
        List<String> name, @Nullable String key) implements Operation.Report, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.DESCRIBE, name);
    }

    @Override
    public List<StructField> columns() {
        return Report.text("key", "value");
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        if (scope.catalog().temporaryViews().find(name).isPresent()) {
            return;
        }
        Target target = scope.relation(name);
        Map<String, String> properties = new HashMap<>(target.table().properties());
        target.table().options().forEach((option, value) -> properties.put("option." + option, value));
        Map<String, String> shown = Secrets.hide(properties);
        if (key == null) {
            shown.forEach(rows::add);
        } else {
            rows.add(
                    key,
                    shown.getOrDefault(
                            key,
                            "Table " + String.join(".", target.name().parts()) + " does not have property: " + key));
        }
    }
}
