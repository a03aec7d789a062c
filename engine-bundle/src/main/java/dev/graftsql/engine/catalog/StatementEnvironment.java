package dev.graftsql.engine.catalog;

import dev.graftsql.extension.Extension;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.internal.Lease;
import dev.graftsql.internal.Provided;
import dev.graftsql.internal.ShippedExtensions;
import dev.graftsql.plan.Command;
import dev.graftsql.setting.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What the catalog needs to know of a statement.
 *
 * @param explicitSettings the settings that were given a value, which a view captures
 * @param injected the session's own extensions
 * @param cancellation throws once the statement has been cancelled
 *
 * @param authorizer throws unless the user may run the command
 */
public record StatementEnvironment(
        Lease lease,
        Settings settings,
        Map<String, String> explicitSettings,
        String user,
        List<? extends Provided<?>> injected,
        Consumer<String> warnings,
        Runnable cancellation,
        Supplier<SessionContext> session,

        Consumer<Command> authorizer) {
    /** The plugins' extensions of one kind, then the session's. */
    public <T extends Extension> List<Provided<T>> extensions(Class<T> service) {
        List<Provided<T>> all = new ArrayList<>(lease.generation().all(service));
        injected.forEach(provided -> provided.as(service).ifPresent(all::add));
        return all;
    }

    public ShippedExtensions shipped() {
        return lease.generation().shipped();
    }
}
