package dev.graftsql.engine.syntax.statement;

import dev.graftsql.type.Identifiers;
import java.util.List;

/** A statement about one object, with the name as it was written. */
public interface Named {
    List<String> name();

    /** What a plan shows of a statement: only the name of its object, since options may hold secrets. */
    static String shown(Object statement) {
        return statement instanceof Named named ? Identifiers.quote(named.name()) : "";
    }
}
