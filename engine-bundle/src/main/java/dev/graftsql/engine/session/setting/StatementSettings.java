package dev.graftsql.engine.session.setting;

import dev.graftsql.setting.Secrets;
import dev.graftsql.setting.Setting;
import dev.graftsql.setting.Settings;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/**
 * The settings as one statement sees them. A guard is applied again on reading, since a session may have set a key
 * before the plugin that guards it was installed.
 */
public final class StatementSettings implements Settings {
    private final SettingValues values;
    private final SettingValues initial;
    private final Map<String, String> atStart;
    private final Map<String, String> fromAdmins;
    private final Declarations declarations;

    StatementSettings(
            SettingValues values,
            SettingValues initial,
            Map<String, String> atStart,
            Map<String, String> fromAdmins,
            Declarations declarations) {
        this.values = values;
        this.initial = initial;
        this.atStart = atStart;
        this.fromAdmins = fromAdmins;
        this.declarations = declarations;
    }

    @Override
    public Optional<String> get(String key) {
        Optional<Setting<?>> setting = declarations.find(key);
        return setting.isPresent()
                ? Optional.of(text(setting.get()))
                : Optional.ofNullable(values.texts().get(key));
    }

    @Override
    public <T> T get(Setting<T> setting) {
        return setting.parse(text(setting));
    }

    @Override
    public Optional<String> unset(String key) {
        return declarations
                .find(key)
                .map(setting ->
                        setting.isFixedAtStart() || setting.isAdminsOnly() ? text(setting) : setting.defaultText());
    }

    @Override
    public boolean ansi() {
        return values.ansi();
    }

    @Override
    public ZoneId zone() {
        return values.zone();
    }

    @Override
    public boolean caseSensitive() {
        return values.caseSensitive();
    }

    /** The settings that were given a value. */
    public Map<String, String> explicit() {
        return values.texts();
    }

    /** The value as a user may see it. */
    public Optional<String> shown(String key) {
        return get(key).or(() -> SparkDefaults.onlyValue(key))
                .map(text -> declarations.isSecret(key, text) ? Secrets.HIDDEN : text);
    }

    /** The settings that the session was opened with. */
    public StatementSettings asOpened() {
        return new StatementSettings(initial, initial, atStart, initial.texts(), declarations);
    }

    public Declarations declarations() {
        return declarations;
    }

    private String text(Setting<?> setting) {
        Map<String, String> source =
                setting.isFixedAtStart() ? atStart : setting.isAdminsOnly() ? fromAdmins : values.texts();
        return source.getOrDefault(setting.key(), setting.defaultText());
    }
}
