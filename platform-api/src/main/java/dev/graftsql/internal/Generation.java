package dev.graftsql.internal;

import dev.graftsql.catalog.ExternalCatalogProvider;
import dev.graftsql.extension.Extension;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An immutable set of active extensions. Whoever keeps one past its lease pins its plugins' class loaders. */
public interface Generation {
    /** Grows with each change of plugins. */
    long number();

    /** The extensions of one service interface, by name and then as they declare. {@link Extension} gives them all. */
    <T extends Extension> List<Provided<T>> all(Class<T> service);

    /** The provider of a catalog backend. A shipped catalog bundle starts when it is first asked for here. */
    Optional<Provided<ExternalCatalogProvider>> backend(String name);

    /** The names of all backends, started or not, in order. */
    List<String> backendNames();

    /** The shipped extensions, which {@link #all} leaves out. */
    ShippedExtensions shipped();

    /** A value that is computed once for this generation and goes with it, such as a table of its functions. */
    <T> T derived(Class<T> key, Function<Generation, T> compute);

    /** Throws if a plugin is absent that {@code graft.plugins.required} names, or that guards the home with a policy or a check rule. */
    void checkRequiredPlugins();
}
