package dev.graftsql.examples.accesspolicy;

import java.util.List;

/** The content of a policy file. */
record Policy(List<TableRule> rules) {
    List<TableRule> binding(String user, List<String> table) {
        return rules.stream()
                .filter(rule -> rule.binds(user) && rule.table().equals(table))
                .toList();
    }
}
