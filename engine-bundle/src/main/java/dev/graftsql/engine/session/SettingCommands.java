package dev.graftsql.engine.session;

import dev.graftsql.engine.catalog.temporary.Variable;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.session.setting.Declarations;
import dev.graftsql.engine.syntax.SessionStatement;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SET and RESET. */
final class SettingCommands {
    private SettingCommands() {}

    static final class Set extends SessionCommand<SessionStatement.SetSetting> {
        Set(SessionStatement.SetSetting statement, StatementContext context) {
            super(statement, context);
        }

        @Override
        protected List<Access> accesses(Accesses declare) {
            return setting(Access.Action.USE, statement.key());
        }

        @Override
        protected List<Attribute> deriveOutput() {
            return textColumns("key", "value");
        }

        @Override
        protected void execute(CommandScope scope, Rows rows) {
            String key = statement.key();
            if (Variable.key(List.of(key.split("\\.", -1)))
                    .filter(context.session.catalog.variables()::containsKey)
                    .isPresent()) {
                throw new GraftException(
                        "UNSUPPORTED_FEATURE.SET_VARIABLE_USING_SET", key + " is a variable: write SET VAR.");
            }
            Declarations declarations = context.settings().declarations();
            context.session.settings.set(key, statement.value(), declarations);
            rows.add(key, declarations.isSecret(key, statement.value()) ? Secrets.HIDDEN : statement.value());
        }
    }

    static final class Reset extends SessionCommand<SessionStatement.Reset> {
        Reset(SessionStatement.Reset statement, StatementContext context) {
            super(statement, context);
        }

        @Override
        protected List<Access> accesses(Accesses declare) {
            return setting(Access.Action.USE, statement.key());
        }

        @Override
        protected void execute(CommandScope scope, Rows rows) {
            if (statement.key() == null) {
                context.session.settings.resetAll();
            } else {
                context.session.settings.reset(
                        statement.key(), context.settings().declarations());
            }
        }
    }

    static final class ShowSetting extends SessionCommand<SessionStatement.ShowSetting> {
        ShowSetting(SessionStatement.ShowSetting statement, StatementContext context) {
            super(statement, context);
        }

        @Override
        protected List<Access> accesses(Accesses declare) {
            return setting(Access.Action.DESCRIBE, statement.key());
        }

        @Override
        protected List<Attribute> deriveOutput() {
            return textColumns("key", "value");
        }

        @Override
        protected void execute(CommandScope scope, Rows rows) {
            rows.add(statement.key(), shown(statement.key(), context));
        }
    }

    static final class ShowSettings extends SessionCommand<SessionStatement.ShowSettings> {
        ShowSettings(SessionStatement.ShowSettings statement, StatementContext context) {
            super(statement, context);
        }

        @Override
        protected List<Access> accesses(Accesses declare) {
            return setting(Access.Action.DESCRIBE, null);
        }

        @Override
        protected List<Attribute> deriveOutput() {
            return statement.documented() ? textColumns("key", "value", "meaning") : textColumns("key", "value");
        }

        @Override
        protected void execute(CommandScope scope, Rows rows) {
            if (statement.documented()) {
                context.settings()
                        .declarations()
                        .all()
                        .forEach(setting -> rows.add(setting.key(), shown(setting.key(), context), setting.help()));
            } else {
                context.settings().explicit().keySet().stream()
                        .sorted()
                        .forEach(key -> rows.add(key, shown(key, context)));
            }
        }
    }

    private static String shown(String key, StatementContext context) {
        return context.settings().shown(key).orElse("<undefined>");
    }

    private static List<Access> setting(Access.Action action, @Nullable String key) {
        return List.of(new Access(action, Access.Target.SETTING, key == null ? List.of() : List.of(key)));
    }
}
