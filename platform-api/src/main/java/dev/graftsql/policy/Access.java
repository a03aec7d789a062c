package dev.graftsql.policy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a command does.
 *
 * @param name the object's full name, from its catalog on; a setting's key; empty for a path
 * @param location the file or folder that it reads or writes, or where the object is or will be, with links resolved
 * @param newName the full name that a rename gives it; otherwise empty
 */
public record Access(
        Action action,
        Target target,
        List<String> name,
        @Nullable String location,
        List<String> newName) {
    /** What is done. More may come: refuse those that you do not know. */
    public enum Action {
        /** Shows names, columns or properties, but nothing derived from rows. */
        DESCRIBE,
        /** Shows or computes something derived from rows, such as statistics or partition values. */
        INSPECT,
        CREATE,
        ALTER,
        DROP,
        /** Adds, replaces or deletes rows or files. */
        WRITE,
        /** Changes only the session's own state, or a cache. */
        USE;

        /** Whether the object, or its rows, are different afterwards. */
        public boolean changesObject() {
            return this != DESCRIBE && this != INSPECT && this != USE;
        }
    }

    /** What it is done to. More may come. */
    public enum Target {
        CATALOG,
        DATABASE,
        TABLE,
        VIEW,
        TEMPORARY_VIEW,
        FUNCTION,
        /** A file or folder that the user has named. The engine holds it to {@code graft.paths.open}. */
        PATH,
        SETTING,
        SESSION,
        PLUGIN_OBJECT
    }

    public Access(Action action, Target target, List<String> name) {
        this(action, target, name, null);
    }

    public Access(Action action, Target target, List<String> name, @Nullable String location) {
        this(action, target, name, location, List.of());
    }

    /** The same access, as a part of a rename. */
    public Access renamingTo(List<String> fullName) {
        return new Access(action, target, name, location, fullName);
    }
}
