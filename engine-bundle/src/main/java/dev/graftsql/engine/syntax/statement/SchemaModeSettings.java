package dev.graftsql.engine.syntax.statement;

import dev.graftsql.setting.Setting;

/** The settings of a view's WITH SCHEMA clause. */
public final class SchemaModeSettings {
    public static final Setting<Boolean> VIEW_SCHEMA_MODES = Setting.ofBoolean(
            "spark.sql.legacy.viewSchemaBindingMode",
            true,
            "Whether views have WITH SCHEMA. If not, every view is read as with BINDING.");
    public static final Setting<Boolean> VIEW_COMPENSATION = Setting.ofBoolean(
            "spark.sql.legacy.viewSchemaCompensation",
            true,
            "Whether a view without WITH SCHEMA has COMPENSATION rather than BINDING.");

    private SchemaModeSettings() {}
}
