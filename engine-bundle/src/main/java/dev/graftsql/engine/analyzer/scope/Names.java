package dev.graftsql.engine.analyzer.scope;

import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that an expression can name at one place in a query. */
public interface Names {
    /** A column, and the parts of the name that are left to select fields in it. */
    record Match(Expression column, List<String> fields) {}

    /** The columns of the input: what {@code *} stands for, and what is suggested for a misspelled name. */
    ColumnsByName input();

    default @Nullable Match find(List<String> name) {
        return input().find(name);
    }

    /** Gives a whole unresolved expression its meaning before its parts are looked at, or else null. */
    default @Nullable Expression intercept(Expression unresolved) {
        return null;
    }

    /** What a subquery at this place can name as outer columns. Every match is an {@link Attribute}. */
    default Names seenFromSubquery() {
        return input();
    }
}
