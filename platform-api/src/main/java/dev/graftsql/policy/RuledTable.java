package dev.graftsql.policy;

import java.util.List;

/**
 * A table or view for which a policy has a rule. It need not exist.
 *
 * @param name catalog, database and name, in lower case
 * @param bindsUser whether the rule holds for the user who is asking
 */
public record RuledTable(List<String> name, boolean bindsUser) {
    public RuledTable {
        name = List.copyOf(name);
    }
}
