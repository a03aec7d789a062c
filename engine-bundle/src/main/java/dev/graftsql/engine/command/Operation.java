package dev.graftsql.engine.command;

import dev.graftsql.policy.Access;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import java.util.List;
import java.util.stream.Stream;

/** What a catalog statement does. A {@link CatalogCommand} makes it a node of a plan. */
public interface Operation {
    /** What it does, for the policies. */
    List<Access> accesses(Accesses declare);

    /** Whether it loads code or changes backends. */
    default boolean needsAdmin() {
        return false;
    }

    /** An operation without a result. */
    interface Change extends Operation {
        void apply(CommandScope scope);
    }

    /** An operation that gives rows. */
    interface Report extends Operation {
        List<StructField> columns();

        void report(CommandScope scope, Rows rows);

        /** String columns. */
        static List<StructField> text(String... names) {
            return Stream.of(names)
                    .map(name -> new StructField(name, AtomicType.STRING))
                    .toList();
        }
    }
}
