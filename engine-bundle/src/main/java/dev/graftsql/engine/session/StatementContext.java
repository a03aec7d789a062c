package dev.graftsql.engine.session;

import dev.graftsql.engine.analyzer.Analyzer;
import dev.graftsql.engine.analyzer.relation.Policies;
import dev.graftsql.engine.analyzer.scope.DerivedSession;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.StatementEnvironment;
import dev.graftsql.engine.command.CommandAuthorizer;
import dev.graftsql.engine.optimizer.Optimizer;
import dev.graftsql.engine.parser.DelegatingParser;
import dev.graftsql.engine.parser.ExplainedStatement;
import dev.graftsql.engine.parser.Parameters;
import dev.graftsql.engine.parser.SqlTextParser;
import dev.graftsql.engine.parser.StatementWords;
import dev.graftsql.engine.planner.Planner;
import dev.graftsql.engine.rule.RuleObserver;
import dev.graftsql.engine.session.cache.CacheLookup;
import dev.graftsql.engine.session.cache.TableCache;
import dev.graftsql.engine.session.history.Progress;
import dev.graftsql.engine.session.setting.StatementSettings;
import dev.graftsql.engine.table.OpenPaths;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.extension.Extension;
import dev.graftsql.extension.Parser;
import dev.graftsql.extension.ParserBuilder;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.internal.Lease;
import dev.graftsql.internal.Provided;
import dev.graftsql.internal.ShippedExtensions;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.RelationPolicy;
import dev.graftsql.setting.Settings;
import dev.graftsql.table.Write;
import dev.graftsql.table.WriteRequest;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that one statement works with: its lease, its settings and its view of the catalog. Extensions see it as their session. */
final class StatementContext implements AutoCloseable {
    private static final String ENGINE = "graft";

    final Session session;
    final Progress progress;
    final Cancellation cancellation;
    final WriteReports writes;
    final @Nullable HeldInserts transaction;
    private final @Nullable HeldStore heldRows;

    private final PlanRecipe recipe;
    private final Consumer<String> warnings;
    private final long cacheVersion;
    private final Lease lease;
    private final List<Provided<Extension>> injected;
    private final ActiveExtensions extensions;
    private final StatementSettings settings;
    private final Tables tables;
    private final SessionContext own;
    private final Set<Command> authorized = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Long, Supplier<LogicalPlan>> cachedFrames = new LinkedHashMap<>();
    private final Set<Long> filledFrames = new HashSet<>();
    private @Nullable Analyzer resolver;

    StatementContext(
            Session session,
            Progress progress,
            Cancellation cancellation,
            Consumer<String> warnings,
            PlanRecipe recipe) {
        this(session, progress, cancellation, warnings, recipe, session::lease);
    }

    private StatementContext(
            Session session,
            Progress progress,
            Cancellation cancellation,
            Consumer<String> warnings,
            PlanRecipe recipe,
            Supplier<Lease> leasing) {
        this.session = session;
        this.progress = progress;
        this.cancellation = cancellation;
        this.warnings = warnings;
        this.recipe = recipe;
        this.cacheVersion = session.shared.cache.version();
        this.injected = session.injected();
        this.transaction = recipe.transaction(session);
        this.lease = leasing.get();
        try {
            extensions = recipe.extensions(lease.generation(), injected);
            writes = new WriteReports(extensions.listeners, progress);
            settings = session.settings.snapshot(extensions.declarations);
            own = new ExtensionContext(this, ENGINE);
            StatementCatalog catalog = session.catalog.open(new StatementEnvironment(
                    lease,
                    settings,
                    settings.explicit(),
                    session.user(),
                    injected,
                    warnings,
                    cancellation::check,
                    this::own,
                    this::authorize));
            catalog.seeLocalVariables(recipe.localVariables());
            tables = new Tables(
                    catalog,
                    session.isAdmin() ? OpenPaths.ALL : session.shared.openPaths,
                    transaction == null ? _ -> Optional.empty() : transaction::rowsFor);
            heldRows = transaction == null ? null : transaction.enter();
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
    }

    ActiveExtensions extensions() {
        return extensions;
    }

    StatementSettings settings() {
        return settings;
    }

    StatementCatalog catalog() {
        return tables.catalog();
    }

    Tables tables() {
        return tables;
    }

    /** The session as the engine's own stages see it. */
    SessionContext own() {
        return own;
    }

    SessionContext ofPlugin(String pluginId) {
        return new ExtensionContext(this, pluginId);
    }

    /** A context for a later step of the same statement, which sees what the steps before it changed. */
    StatementContext reopened() {
        return new StatementContext(session, progress, cancellation, warnings, recipe);
    }

    /** The same for a step of a plugin's command, which must not meet another version of that plugin. */
    StatementContext nextStep(Cancellation stepCancellation) {
        return new StatementContext(session, progress, stepCancellation, warnings, recipe, lease::share);
    }

    /** The plugins' policies, also for a statement that does not pass through them. */
    List<Provided<RelationPolicy>> installedPolicies() {
        return lease.generation().all(RelationPolicy.class);
    }

    ShippedExtensions shipped() {
        return lease.generation().shipped();
    }

    void checkRequiredPlugins() {
        lease.generation().checkRequiredPlugins();
    }

    /** Throws unless the user may run the command, which is about to run. Each is judged and recorded once. */
    synchronized void authorize(Command command) {
        if (authorized.contains(command)) {
            return;
        }
        if (!extensions.listeners.isEmpty()) {
            progress.addCommand(command.nodeName(), command.accesses(own));
        }
        authorizer().authorize(command);
        if (transaction != null) {
            HeldInserts.admit(command, own);
        }
        authorized.add(command);
    }

    Policies policies() {
        return new Policies(tables, extensions.policies, this::ofPlugin);
    }

    CommandAuthorizer authorizer() {
        return new CommandAuthorizer(own, tables, extensions.policies, this::ofPlugin);
    }

    void warn(String message) {
        warnings.accept(message);
    }

    Parser parser() {
        return parser(Parameters.NONE);
    }

    Parser parser(Parameters parameters) {
        return parser(settings, parameters, argument -> ComputedNames.evaluate(argument, this));
    }

    /** For text that is not the user's statement. */
    Parser parserOfStored(Settings under) {
        return parser(under, Parameters.NONE, argument -> ComputedNames.evaluateStored(argument, this));
    }

    private Parser parser(Settings under, Parameters parameters, Function<Expression, Literal> constants) {
        SqlTextParser own = new SqlTextParser(under, progress.started(), parameters, constants, extensions.syntax);
        return withPlugins(
                under,
                new DelegatingParser(
                        own,
                        sql -> ExplainedStatement.parse(sql, own, last -> withPlugins(under, last))
                                .orElseGet(() -> own.parsePlan(sql))));
    }

    /** Puts the installed plugins' parsers before one, and then those of the shipped bundles that know the statement. */
    private Parser withPlugins(Settings under, Parser own) {
        Parser last = new DelegatingParser(own, sql -> {
            List<Provided<ParserBuilder>> shipped =
                    lease.generation().shipped().parsers(new StatementWords(sql)::match);
            return chain(shipped, under, own).parsePlan(sql);
        });
        return chain(extensions.parsers, under, last);
    }

    private Parser chain(List<Provided<ParserBuilder>> builders, Settings under, Parser last) {
        Parser parser = last;
        for (Provided<ParserBuilder> builder : builders.reversed()) {
            SessionContext plugin = ofPlugin(builder.pluginId());
            parser = PluginParser.link(builder, new DerivedSession(plugin, under, plugin.catalog()), parser);
        }
        return parser;
    }

    Analyzer analyzer(RuleObserver observer) {
        return new Analyzer(
                own,
                tables,
                extensions.analyzer,
                observer,
                query -> QueryExecution.ofAnalyzed(this, query).start());
    }

    /** Notes a cached DataFrame that the statement is made from, with the means to get its parsed plan. */
    void usesCachedFrame(long id, Supplier<LogicalPlan> plan) {
        cachedFrames.putIfAbsent(id, plan);
    }

    /** The analyzer for what commands and extensions build. */
    synchronized Analyzer resolver() {
        if (resolver == null) {
            resolver = analyzer(new RuleTrace(this, false));
        }
        return resolver;
    }

    Optimizer optimizer() {
        return new Optimizer(own, extensions.optimizerRules, this::ofPlugin);
    }

    Planner planner(RuleObserver observer) {
        return new Planner(own, extensions.strategies, extensions.physicalRules, this::ofPlugin, observer);
    }

    /** The plan with cached rows in place of the parts that made them. With {@code fill}, missing rows are read now. */
    LogicalPlan withCachedRows(LogicalPlan analyzed, boolean fill) {
        TableCache cache = session.shared.cache;
        // Cached rows have no ids, and must neither lack nor keep those that a transaction holds.
        if (cache.isEmpty()
                || (transaction != null && transaction.hasRows())
                || (analyzed instanceof Write write && write.request().mode() == WriteRequest.Mode.CHANGE_ROWS)) {
            return analyzed;
        }
        TableCache.Reader reader =
                new TableCache.Reader(lease.generation().number(), session.user(), settings.explicit(), injected);
        Supplier<CacheLookup> lookups = () -> new CacheLookup(
                cache,
                reader,
                session.id,
                cacheVersion,
                session.shared.catalogs.writeStamp(),
                filledFrames,
                plan -> QueryExecution.ofAnalyzed(this, plan).startUncached(),
                warnings);
        FramePlans.surveyViews(this);
        // Analyzing one may run a query, as a pivot does, and so come here again.
        for (Map.Entry<Long, Supplier<LogicalPlan>> frame : new LinkedHashMap<>(cachedFrames).entrySet()) {
            if (fill && filledFrames.add(frame.getKey())) {
                LogicalPlan plan = resolver().analyze(frame.getValue().get());
                if (!plan.contains(Command.class)) {
                    lookups.get().fill(frame.getKey(), plan);
                }
            }
        }
        return lookups.get().substitute(analyzed, fill);
    }

    @Override
    public void close() {
        try (lease) {
            tables.close();
        } finally {
            if (heldRows != null) {
                heldRows.leave();
            }
        }
    }
}
