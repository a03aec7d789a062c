package dev.graftsql.engine.session;

import dev.graftsql.GraftSession;
import dev.graftsql.engine.function.collation.Icu;
import dev.graftsql.internal.Engine;
import dev.graftsql.internal.EngineStartup;
import dev.graftsql.internal.Generation;
import dev.graftsql.internal.base.SessionRequest;
import dev.graftsql.internal.icu.IcuAccess;
import dev.graftsql.type.Collation;
import dev.graftsql.value.Bytes;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The engine as the runtime sees it. */
@Component
public final class GraftEngine implements Engine, IcuAccess.Provider {
    private volatile @Nullable SharedState shared;

    @Override
    public void start(EngineStartup startup) {
        shared = new SharedState(startup);
        IcuAccess.add(this);
    }

    @Override
    public UnaryOperator<Bytes> keys(String collation) {
        return Icu.keys(Collation.named(collation));
    }

    @Override
    public void validate(Generation candidate) {
        ActiveExtensions.of(candidate, List.of()).validate();
    }

    @Override
    public GraftSession openSession(SessionRequest request) {
        return Session.open(Objects.requireNonNull(shared, "The engine has not been started."), request);
    }

    @Override
    public void close() {
        IcuAccess.remove(this);
        SharedState state = shared;
        if (state != null) {
            state.close();
        }
    }
}
