import dev.graftsql.QueryRecord;
import dev.graftsql.desktop.store.*;

/** Stores what a workbench's window would, through the workbench's own classes. */
void main() {
    try (StateFolder folder = new StateFolder(Path.of("."), IO::println)) {
        new TabStore(folder).save(List.of(
                new Script("Query 1", null, "SELECT 'é'\nFROM shop.orders", true, false),
                new Script("report.sql", Path.of("/nowhere/report.sql"), "SELECT 2", true, true)));
        new Preferences(folder).set("dark", 1);
        new HistoryStore(folder).add(new HistoryEntry(Instant.parse("2026-03-01T09:30:00Z"), "SELECT 6 * 7",
                QueryRecord.State.FINISHED, 1, Map.of("execute", Duration.ofMillis(5)), ""));
    }
}
