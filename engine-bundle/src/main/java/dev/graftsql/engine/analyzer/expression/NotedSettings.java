package dev.graftsql.engine.analyzer.expression;

import dev.graftsql.setting.Settings;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Notes which settings a function asks for, since its call then depends on them. */
final class NotedSettings implements Settings {
    private final Settings base;
    private final Map<String, String> asked = new ConcurrentHashMap<>();

    NotedSettings(Settings base) {
        this.base = base;
    }

    Map<String, String> asked() {
        return asked;
    }

    @Override
    public Optional<String> get(String key) {
        Optional<String> text = base.get(key);
        asked.put(key, text.orElse(""));
        return text;
    }

    @Override
    public boolean ansi() {
        return base.ansi();
    }

    @Override
    public ZoneId zone() {
        return base.zone();
    }

    @Override
    public boolean caseSensitive() {
        return base.caseSensitive();
    }
}
