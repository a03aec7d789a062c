package dev.graftsql.format;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.error.GraftException;
import dev.graftsql.function.CallSite;

/** A call whose arguments can be a format's options, as those of {@code from_xml} are. Only Graft implements it. */
@Experimental
public interface FormatCall extends CallSite {
    /** Refuses a call that no statement has made. */
    static FormatCall of(CallSite call) {
        if (call instanceof FormatCall withOptions) {
            return withOptions;
        }
        throw GraftException.unsupported("options in this call of " + call.name());
    }

    /** The options that an argument such as {@code map('mode', 'FAILFAST')} gives; none if the call has no such argument. */
    FormatOptions formatOptions(int index);
}
