package dev.graftsql.engine.session;

import dev.graftsql.DataFrame;
import dev.graftsql.DataFrameReader;
import dev.graftsql.GraftSession;
import dev.graftsql.QueryRecord;
import dev.graftsql.RuntimeConfig;
import dev.graftsql.ScriptStatement;
import dev.graftsql.SessionExtensions;
import dev.graftsql.SqlStatement;
import dev.graftsql.SqlToken;
import dev.graftsql.StreamingQuery;
import dev.graftsql.Transaction;
import dev.graftsql.UdfRegistration;
import dev.graftsql.engine.catalog.SessionCatalog;
import dev.graftsql.engine.parser.ParserSettings;
import dev.graftsql.engine.parser.Scripts;
import dev.graftsql.engine.parser.SqlTextParser;
import dev.graftsql.engine.session.setting.Declarations;
import dev.graftsql.engine.session.setting.SessionSettings;
import dev.graftsql.engine.stream.SessionStreams;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.engine.syntax.statement.UnboundCommand;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.Extension;
import dev.graftsql.extension.Parser;
import dev.graftsql.internal.Lease;
import dev.graftsql.internal.Provided;
import dev.graftsql.internal.base.SessionRequest;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.RelationPolicy;
import dev.graftsql.setting.Settings;
import dev.graftsql.type.StructType;
import dev.graftsql.unresolved.TableClauses;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One session. Between statements it holds only text and its user's own objects, so it pins no plugin. */
final class Session implements GraftSession {
    private static final AtomicLong LAST_ID = new AtomicLong();

    final long id = LAST_ID.incrementAndGet();
    final SharedState shared;
    final SessionSettings settings;
    final SessionCatalog catalog;

    private final String user;
    private final SessionStreams streams;
    private final Set<StatementRun> running = new HashSet<>();
    private volatile List<Provided<Extension>> injected;
    private volatile @Nullable HeldInserts transaction;
    private volatile boolean closed;

    private Session(
            SharedState shared,
            String user,
            SessionSettings settings,
            SessionCatalog catalog,
            List<Provided<Extension>> injected) {
        this.shared = shared;
        this.user = user;
        this.settings = settings;
        this.catalog = catalog;
        this.injected = injected;
        this.streams = new SessionStreams(
                this,
                shared.isAdmin(user),
                shared.streams,
                shared.namedStreams,
                query -> new StreamSession(cloneSession(), query));
    }

    static Session open(SharedState shared, SessionRequest request) {
        String user = Objects.requireNonNullElse(request.user(), System.getProperty("user.name"));
        List<Provided<Extension>> injected =
                request.extensions().stream().map(Provided::injected).toList();
        try (Lease lease = shared.startup.extensions().lease()) {
            ActiveExtensions extensions = ActiveExtensions.of(lease.generation(), injected);
            if (!injected.isEmpty()) {
                extensions.validate();
            }
            SessionSettings settings = SessionSettings.open(
                    shared.startSettings,
                    shared.startup.defaults(),
                    request.settings(),
                    shared.isAdmin(user),
                    extensions.declarations);
            return shared.add(new Session(shared, user, settings, new SessionCatalog(shared.catalogs), injected));
        }
    }

    static GraftException closedError() {
        return new GraftException("SESSION_CLOSED", "The session has been closed.").withSqlState("08003");
    }

    @Override
    public SqlStatement prepare(String text) {
        return Statement.ofText(this, text);
    }

    @Override
    public Statement prepare(LogicalPlan plan) {
        return Statement.ofPlan(this, plan);
    }

    @Override
    public synchronized Transaction begin() {
        checkOpen();
        if (transaction() != null) {
            throw new GraftException("INVALID_TRANSACTION_STATE", "The session is in a transaction already.")
                    .withSqlState("25001");
        }
        HeldInserts begun = new HeldInserts(this, null);
        transaction = begun;
        return begun;
    }

    @Nullable
    HeldInserts transaction() {
        HeldInserts last = transaction;
        return last != null && last.isOpen() ? last : null;
    }

    @Override
    public DataFrame frame(LogicalPlan plan) {
        return new Frame(this, plan);
    }

    @Override
    public Parser parser() {
        return new SqlTextParser(ownSettings(), Instant.now());
    }

    @Override
    public void createTable(String name, @Nullable StructType columns, TableClauses clauses) {
        PlanRecipe command = context -> new UnboundCommand(
                new TableStatement.CreateTable(context.parser().parseIdentifier(name), columns, clauses, false));
        Statement.ofRecipe(this, "CreateTable " + name, command).execute().close();
    }

    @Override
    public DataFrame sql(String text, List<? extends @Nullable Object> parameters) {
        return Statement.ofText(this, text).parameters(parameters).toDataFrame();
    }

    @Override
    public DataFrame sql(String text, Map<String, ? extends @Nullable Object> parameters) {
        return Statement.ofText(this, text).parameters(parameters).toDataFrame();
    }

    @Override
    public DataFrame table(String name) {
        return read().table(name);
    }

    @Override
    public DataFrameReader read() {
        return new FrameReader(this);
    }

    @Override
    public UdfRegistration udf() {
        return catalog::registerFunction;
    }

    @Override
    public RuntimeConfig conf() {
        return new SessionConfig(this);
    }

    @Override
    public String user() {
        return user;
    }

    @Override
    public synchronized void extend(Consumer<SessionExtensions> injections) {
        SessionExtensions added = new SessionExtensions();
        injections.accept(added);
        List<Provided<Extension>> all = Stream.concat(
                        injected.stream(), added.all().stream().map(Provided::injected))
                .toList();
        try (Lease lease = lease()) {
            ActiveExtensions.of(lease.generation(), all).validate();
        }
        injected = all;
    }

    @Override
    public GraftSession newSession() {
        checkOpen();
        return shared.add(
                new Session(shared, user, settings.restarted(), new SessionCatalog(shared.catalogs), injected));
    }

    @Override
    public SessionStreams streams() {
        return streams;
    }

    /** A copy with only what a later process can have too. */
    Session withoutTemporaryObjects() {
        checkOpen();
        SessionCatalog fresh = new SessionCatalog(shared.catalogs);
        fresh.use(catalog.current());
        return shared.add(new Session(shared, user, settings.copy(), fresh, injected));
    }

    /** How many policies a program has given a session. */
    static int ownPolicies(GraftSession session) {
        return session instanceof Session own
                ? (int) own.injected.stream()
                        .filter(given -> given.extension() instanceof RelationPolicy)
                        .count()
                : 0;
    }

    void stopStreams() {
        streams.active().forEach(StreamingQuery::stop);
    }

    @Override
    public Session cloneSession() {
        checkOpen();
        return shared.add(new Session(shared, user, settings.copy(), catalog.copy(), injected));
    }

    @Override
    public List<ScriptStatement> split(String script) {
        return Scripts.split(script, ParserSettings.doubleQuotedNames(ownSettings()));
    }

    @Override
    public List<SqlToken> tokenize(String text) {
        return Scripts.tokenize(text, ParserSettings.doubleQuotedNames(ownSettings()), pluginKeywords());
    }

    @Override
    public SortedSet<String> pluginKeywords() {
        try (Lease lease = lease()) {
            return ActiveExtensions.of(lease.generation(), injected()).syntax.keywords();
        } catch (GraftException _) {
            // An editor goes on when its session is closed or a plugin is at fault; a statement reports that.
            return Collections.emptySortedSet();
        }
    }

    @Override
    public List<QueryRecord> history() {
        return shared.history.visibleTo(user, isAdmin());
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        stopStreams();
        List<StatementRun> unfinished;
        synchronized (running) {
            if (closed) {
                return;
            }
            closed = true;
            unfinished = List.copyOf(running);
        }
        unfinished.forEach(StatementRun::abort);
        Optional.ofNullable(transaction).ifPresent(HeldInserts::close);
        shared.cache.forgetSession(id);
        catalog.close();
        shared.remove(this);
    }

    @Override
    public void closePlatform() {
        shared.startup.closePlatform().run();
    }

    boolean isAdmin() {
        return shared.isAdmin(user);
    }

    List<Provided<Extension>> injected() {
        return injected;
    }

    Lease lease() {
        checkOpen();
        return shared.startup.extensions().lease();
    }

    /** The settings without plugins' declarations, which is enough to read the engine's own. */
    Settings ownSettings() {
        return settings.snapshot(new Declarations(List.of()));
    }

    void started(StatementRun run) {
        synchronized (running) {
            checkOpen();
            running.add(run);
        }
    }

    void ended(StatementRun run) {
        synchronized (running) {
            running.remove(run);
        }
    }

    private void checkOpen() {
        if (closed) {
            throw closedError();
        }
    }
}
