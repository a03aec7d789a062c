package dev.graftsql.engine.command.table;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.policy.Access;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * {@code SET TBLPROPERTIES}, {@code UNSET TBLPROPERTIES} and {@code COMMENT ON TABLE}. The key {@code comment} is the comment.
 *
 * @param view whether the statement said ALTER VIEW
 */
public record AlterProperties(List<String> name, boolean view, Map<String, String> set, List<String> unset)
        implements Operation.Change, Named {
    private static final String COMMENT = "comment";

    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.ALTER, name);
    }

    @Override
    public void apply(CommandScope scope) {
        scope.catalog().alter(scope.relation(name, view).name(), table -> {
            Map<String, String> properties = new HashMap<>(table.properties());
            Optional.ofNullable(table.comment()).ifPresent(comment -> properties.put(COMMENT, comment));
            properties.putAll(set);
            unset.forEach(properties::remove);
            return table.withComment(properties.remove(COMMENT)).withProperties(properties);
        });
    }
}
