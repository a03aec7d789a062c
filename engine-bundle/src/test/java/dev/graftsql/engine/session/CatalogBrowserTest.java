package dev.graftsql.engine.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graftsql.CatalogBrowser;
import dev.graftsql.QueryRecord;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class CatalogBrowserTest {
    @Test
    void anUnrecordedBrowserRecordsOnlyItsChanges() {
        try (TestSession session = TestPlatform.shared().session("browser")) {
            List<String> heard = new CopyOnWriteArrayList<>();
            session.graft().extend(extensions -> extensions.injectQueryListener(query -> heard.add(query.text())));
            CatalogBrowser catalog = session.graft().catalog().unrecorded();
            assertThat(catalog.listDatabases()).contains("default");
            assertThat(catalog.tableExists("absent")).isFalse();
            assertThatThrownBy(() -> catalog.listColumns("absent")).hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
            catalog.setCurrentDatabase("default");
            assertThat(heard).containsExactly("USE default");
            assertThat(session.graft().history())
                    .filteredOn(query -> query.user().equals("browser"))
                    .extracting(QueryRecord::text)
                    .containsExactly("USE default");
        }
    }

    @Test
    void anUnrecordedQuestionNeverShowsAsEnded() {
        try (TestSession session = TestPlatform.shared().session("poller")) {
            CatalogBrowser catalog = session.graft().catalog().unrecorded();
            CompletableFuture<Void> polling = CompletableFuture.runAsync(() -> {
                for (int i = 0; i < 500; i++) {
                    catalog.listDatabases();
                }
            });
            while (!polling.isDone()) {
                assertThat(session.graft().history())
                        .noneMatch(
                                query -> query.user().equals("poller") && query.state() != QueryRecord.State.RUNNING);
            }
            polling.join();
        }
    }

    @Test
    void findsAndCachesThingsByName() {
        try (TestSession session = TestPlatform.shared().session()) {
            CatalogBrowser catalog = session.execute("CREATE TEMPORARY VIEW `my view` AS SELECT id FROM range(3)")
                    .graft()
                    .catalog();
            assertThat(catalog.databaseExists("default")).isTrue();
            assertThat(catalog.databaseExists("absent")).isFalse();
            assertThat(catalog.functionExists("upper")).isTrue();
            assertThat(catalog.functionExists("absent")).isFalse();
            Supplier<String> plan = () -> String.join("\n", session.rows("EXPLAIN SELECT * FROM `my view`"));
            catalog.cacheTable("`my view`");
            assertThat(plan.get()).doesNotContain("Range");
            catalog.uncacheTable("`my view`");
            assertThat(plan.get()).contains("Range");
        }
    }
}
