package dev.graftsql.engine.command;

import dev.graftsql.engine.rule.PluginCalls;
import dev.graftsql.engine.table.RequiredPolicy;
import dev.graftsql.engine.table.RuledTables;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.internal.Provided;
import dev.graftsql.plan.Command;
import dev.graftsql.policy.Access;
import dev.graftsql.policy.RelationPolicy;
import java.util.List;
import java.util.function.Function;

/**
 * The one place in which a command is allowed to run, or refused.
 *
 * @param contextOfPlugin gives the context of the plugin with this id
 */
public record CommandAuthorizer(
        SessionContext session,
        Tables tables,
        List<Provided<RelationPolicy>> policies,
        Function<String, SessionContext> contextOfPlugin) {
    /** Throws unless the user may run the command. */
    public void authorize(Command command) {
        if (command instanceof BuiltInCommand<?> own && own.needsAdmin() && !session.isAdmin()) {
            throw new GraftException(
                    "INSUFFICIENT_PRIVILEGES",
                    "The user " + session.user()
                            + " is not in graft.admins, and so may not load code or change catalogs.");
        }
        if (policies.isEmpty() && session.isAdmin()) {
            return;
        }
        List<Access> accesses = command.accesses(session);
        for (Access access : accesses) {
            if (access.target() == Access.Target.PATH && access.location() != null) {
                tables.openPaths().require(access.location());
            }
            new RequiredPolicy(tables).check(access);
        }
        for (Provided<RelationPolicy> policy : policies) {
            if (accesses.isEmpty()) {
                throw new GraftException(
                        "INSUFFICIENT_PRIVILEGES",
                        "The command " + command.nodeName()
                                + " does not declare what it does, so it is refused while the policy " + policy.name()
                                + " is active.");
            }
            ask(policy, accesses);
        }
    }

    /** Whether every policy allows these accesses to the catalog. A policy that fails allows nothing. */
    public boolean allows(List<Access> accesses) {
        try {
            accesses.forEach(new RequiredPolicy(tables)::check);
            policies.forEach(policy -> ask(policy, accesses));
            return true;
        } catch (GraftException refusal) {
            return false;
        }
    }

    private void ask(Provided<RelationPolicy> policy, List<Access> accesses) {
        SessionContext context = contextOfPlugin.apply(policy.pluginId());
        RuledTables ruled = new RuledTables(policy, context, tables);
        for (Access access : accesses) {
            PluginCalls.call(policy.pluginId(), policy.name(), () -> {
                policy.extension().authorize(access, context);
                return access;
            });
            ruled.check(access);
        }
    }
}
