package dev.graftsql.engine.catalog.temporary;

import dev.graftsql.expression.Literal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A session variable.
 *
 * @param value its value, which also gives its type
 * @param defaultText the SQL of its default, which {@code SET VAR name = DEFAULT} computes again
 */
public record Variable(Literal value, String defaultText) {
    private static final List<String> NAMESPACE = List.of("system", "session");

    /** The key of {@code name}, {@code session.name} or {@code system.session.name}; any other name is no variable's. */
    public static Optional<String> key(List<String> name) {
        List<String> parts =
                name.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
        int qualifiers = parts.size() - 1;
        return qualifiers <= NAMESPACE.size()
                        && parts.subList(0, qualifiers)
                                .equals(NAMESPACE.subList(NAMESPACE.size() - qualifiers, NAMESPACE.size()))
                ? Optional.of(String.join(".", NAMESPACE) + "." + parts.getLast())
                : Optional.empty();
    }
}
