package dev.graftsql.engine.table;

import dev.graftsql.catalog.ViewDefinition;
import dev.graftsql.engine.catalog.temporary.NameScope;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Relation;
import dev.graftsql.policy.RelationReference;
import dev.graftsql.tree.Tag;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a name or a path in FROM stands for. */
public sealed interface Resolved {
    /** On a relation that reads files by path: the paths, as they were given. */
    Tag<String> PATHS = new Tag<>("paths", String.class);

    /** On a relation that a query reads with options of its own: those options, since they can change its rows. */
    Tag<Object> OPTIONS = new Tag<>("options", Object.class);

    /** The name that qualifies its columns; empty for a path. */
    List<String> name();

    /** What a policy is asked about. It may list files. */
    RelationReference reference();

    /** A table, or files. */
    record Stored(List<String> name, Supplier<RelationReference> describer, Function<Boolean, Relation> opener)
            implements Resolved {
        @Override
        public RelationReference reference() {
            return describer.get();
        }

        /** A relation with new column ids. It may read files, so the policies are asked first. */
        public Relation relation() {
            return opener.apply(false);
        }

        /** For beneath a policy: nothing that the user has set or passed changes how a table's files are read. */
        public Relation restrictedRelation() {
            return opener.apply(true);
        }
    }

    /** A query, given as text or else as an unresolved plan. The components are those of {@link ViewDefinition}. */
    record View(
            List<String> name,
            @Nullable String text,
            @Nullable LogicalPlan plan,
            NameScope scope,
            Map<String, String> settings,
            StructType schema,
            List<String> queryColumns,
            String schemaMode,
            boolean temporary)
            implements Resolved {
        @Override
        public RelationReference reference() {
            return new RelationReference(
                    temporary ? RelationReference.Kind.TEMPORARY_VIEW : RelationReference.Kind.VIEW, name, List.of());
        }
    }
}
