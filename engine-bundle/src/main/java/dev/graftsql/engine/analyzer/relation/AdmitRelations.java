package dev.graftsql.engine.analyzer.relation;

import dev.graftsql.engine.analyzer.scope.Environment;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Relation;
import dev.graftsql.policy.RelationReference;
import dev.graftsql.source.TableSource;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableHandle;
import dev.graftsql.tree.Rule;
import dev.graftsql.tree.Tag;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A relation that an extension has built → the same columns under the policies, as if the query had named it. */
public final class AdmitRelations implements Rule<LogicalPlan> {
    /** A tag is handed down to whatever replaces its node, and a plugin can keep a node, so it says just what was admitted. */
    private record Admission(List<String> name, TableSource source, String user, Instant statement) {
        static Admission of(Relation relation, SessionContext session) {
            return new Admission(relation.name(), relation.source(), session.user(), session.startTime());
        }
    }

    private static final Tag<Admission> ADMITTED = new Tag<>("admitted", Admission.class);

    private static final Tag<Admission> UNRESTRICTED = new Tag<>("unrestricted", Admission.class);

    private final Environment environment;
    private final Policies policies;
    private final Set<Long> nowNullable = new HashSet<>();

    public AdmitRelations(Environment environment, Policies policies) {
        this.environment = environment;
        this.policies = policies;
    }

    /** Notes that the policies have been asked about a relation. Without the note they are asked again. */
    static LogicalPlan admitted(Relation relation, Environment environment) {
        return relation.withTag(ADMITTED, Admission.of(relation, environment.session()));
    }

    /** Notes as well that no policy restricts it, so that an optimizer rule may bring it into a plan. */
    static LogicalPlan unrestricted(Relation relation, Environment environment) {
        return admitted(relation, environment).withTag(UNRESTRICTED, Admission.of(relation, environment.session()));
    }

    static boolean isUnrestricted(Relation relation, SessionContext session) {
        return relation.tag(UNRESTRICTED).equals(Optional.of(Admission.of(relation, session)));
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (policies.isEmpty()) {
            return plan;
        }
        LogicalPlan result = plan.transformUpWithSubqueries(Relation.class, this::admit);
        return nowNullable.isEmpty() ? result : result.transformUpWithSubqueries(LogicalPlan.class, this::allowNulls);
    }

    private LogicalPlan admit(Relation relation) {
        if (Admission.of(relation, environment.session())
                .equals(relation.tag(ADMITTED).orElse(null))) {
            return relation;
        }
        RelationReference reference = reference(relation, environment.tables());
        List<Policies.Verdict> verdicts = policies.ask(() -> reference);
        if (verdicts.isEmpty()) {
            return unrestricted(relation, environment);
        }
        // A filter or a mask may read columns that the relation leaves out.
        Relation whole = relation.withOutput(Attribute.of(relation.source().schema()));
        LogicalPlan restricted =
                Policies.enforce(verdicts, admitted(whole, environment), reference.name(), environment);
        Environment inside = Views.enter(reference.name(), environment.scope(), environment.session(), environment);
        return withIdsOf(relation, new AdmitRelations(inside, policies).apply(restricted));
    }

    /** The nodes above are resolved already, and know the columns by their ids. */
    private LogicalPlan withIdsOf(Relation relation, LogicalPlan restricted) {
        List<String> names = relation.source().schema().names();
        List<NamedExpression> items = new ArrayList<>();
        for (Attribute column : relation.output()) {
            if (!names.contains(column.name())) {
                throw new GraftException(
                        "INSUFFICIENT_PRIVILEGES",
                        "A policy restricts this relation, so its metadata column " + column.name()
                                + " cannot be read.");
            }
            Attribute value = restricted.output().get(names.indexOf(column.name()));
            if (value.nullable() && !column.nullable()) {
                nowNullable.add(column.id());
            }
            items.add(new Alias(value, column.name(), column.id()));
        }
        return new Project(items, restricted);
    }

    /** A mask can give NULL for a column that has none, and so can all that is computed from it. */
    private LogicalPlan allowNulls(LogicalPlan node) {
        LogicalPlan widened = node.mapExpressions(expression -> expression.transformUp(
                Attribute.class, column -> nowNullable.contains(column.id()) ? column.withNullable(true) : column));
        widened.output().stream().filter(Attribute::nullable).forEach(column -> nowNullable.add(column.id()));
        return widened;
    }

    /** The source of a catalog's table is that table, whatever its relation is called. */
    static RelationReference reference(Relation relation, Tables tables) {
        if (relation.source() instanceof TableHandle handle) {
            TableContext context = handle.context();
            return new RelationReference(
                    context.name().isEmpty() ? RelationReference.Kind.PATH : RelationReference.Kind.TABLE,
                    context.name(),
                    tables.locations(context));
        }
        List<String> name = relation.name();
        List<String> files = relation.source().files().stream()
                .flatMap(found -> found.statuses().stream())
                .map(file -> Locations.real(file.location().toString()))
                .toList();
        return new RelationReference(
                name.isEmpty() ? RelationReference.Kind.PATH : RelationReference.Kind.TABLE,
                name.size() == 1 || name.size() == 2
                        ? tables.catalog().tableName(name).parts()
                        : name.stream()
                                .map(part -> part.toLowerCase(Locale.ROOT))
                                .toList(),
                files);
    }
}
