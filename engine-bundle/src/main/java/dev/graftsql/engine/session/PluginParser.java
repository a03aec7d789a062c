package dev.graftsql.engine.session;

import dev.graftsql.engine.parser.DelegatingParser;
import dev.graftsql.engine.rule.Authors;
import dev.graftsql.engine.rule.PluginCalls;
import dev.graftsql.extension.Parser;
import dev.graftsql.extension.ParserBuilder;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.internal.Provided;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.LogicalPlan;

/** Makes a plugin's link in the chain of parsers. */
final class PluginParser {
    private PluginParser() {}

    static Parser link(Provided<ParserBuilder> builder, SessionContext session, Parser next) {
        return new DelegatingParser(next, sql -> {
            LogicalPlan plan = PluginCalls.call(
                    builder.pluginId(),
                    builder.name(),
                    () -> builder.extension().build(session, next).parsePlan(sql));
            // A command that came from further down the chain has its author already.
            return plan instanceof Command command && Authors.of(command).isEmpty()
                    ? Authors.note(null, plan, builder.pluginId())
                    : plan;
        });
    }
}
