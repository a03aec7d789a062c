package dev.graftsql.engine.session;

import dev.graftsql.engine.table.RuledTables;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.Provided;
import dev.graftsql.policy.RelationPolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What an admin should know about the policies: a rule whose table does not exist is most often misspelt, and protects nothing. */
final class PolicyNotes {
    private static final long PATIENCE_SECONDS = 3;

    private PolicyNotes() {}

    /** A policy or a catalog that hangs is left behind, since SHOW PLUGINS must answer all the same. */
    static Map<String, String> byPlugin(StatementContext context) {
        if (context.installedPolicies().isEmpty()) {
            return Map.of();
        }
        Map<String, String> unanswered = new HashMap<>();
        context.installedPolicies()
                .forEach(policy -> unanswered.put(policy.pluginId(), "Its rules could not be checked in time."));
        CompletableFuture<Map<String, String>> notes = new CompletableFuture<>();
        context.session.shared.threads.execute(() -> {
            try {
                notes.complete(collect(context));
            } catch (Throwable e) {
                notes.complete(unanswered);
            }
        });
        return notes.completeOnTimeout(unanswered, PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    /** Under a lease of its own, which it may keep for longer than the statement lasts. */
    private static Map<String, String> collect(StatementContext statement) {
        Map<String, String> notes = new HashMap<>();
        try (StatementContext context = statement.reopened()) {
            for (Provided<RelationPolicy> policy : context.installedPolicies()) {
                String note = note(policy, context);
                if (!note.isEmpty()) {
                    notes.merge(policy.pluginId(), note, (first, second) -> first + " " + second);
                }
            }
        }
        return notes;
    }

    private static String note(Provided<RelationPolicy> policy, StatementContext context) {
        try {
            List<String> absent =
                    new RuledTables(policy, context.ofPlugin(policy.pluginId()), context.tables()).absent();
            return absent.isEmpty()
                    ? ""
                    : "It has rules for tables that do not exist: " + String.join(", ", absent) + ".";
        } catch (GraftException e) {
            return "Its rules could not be checked: " + e.getMessage();
        }
    }
}
