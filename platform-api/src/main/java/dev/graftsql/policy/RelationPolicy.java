package dev.graftsql.policy;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.Extension;
import dev.graftsql.extension.SessionContext;
import java.util.List;

/** Decides what a user may read and do. It is called on the statement's thread, for many statements at once. */
public interface RelationPolicy extends Extension {
    /**
     * The property of a table that only one policy knows how to guard, whose {@link #name} is the value. While that policy is not
     * active, users who are not admins can only describe and drop the table.
     */
    String REQUIRED_PROPERTY = "graft.requiredPolicy";

    /**
     * Called exactly once for each reference to a table, view or path, those inside views and subqueries and those that plugins
     * build included. Throw a {@link GraftException} to refuse the statement.
     *
     * @param session the session {@linkplain SessionContext#asOpened as it was opened}. A restricted table is read under those
     *     settings too, and a reference to it may have no options
     */
    Restriction restrict(RelationReference relation, SessionContext session);

    /** Called before a command runs, for each thing that it declares. Throw a {@link GraftException} to refuse it. */
    default void authorize(Access access, SessionContext session) {}

    /**
     * The tables that have a rule, for any user. The engine keeps each under its name and in its database, keeps the users
     * whom its rule binds from reaching its files by a path or through another table, and shows admins those that do not
     * exist. A policy that lists none is asked {@link #restrict}, with names alone, before a table or
     * a database is altered or inspected.
     */
    default List<RuledTable> tables(SessionContext session) {
        return List.of();
    }
}
