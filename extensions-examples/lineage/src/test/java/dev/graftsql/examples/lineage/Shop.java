package dev.graftsql.examples.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import io.openlineage.client.OpenLineage.RunEvent;
import java.nio.file.Path;
import java.util.List;

/** A platform whose events go to a file, with two small tables. */
final class Shop implements AutoCloseable {
    final TestPlatform platform;
    final TestSession session;
    final Path file;

    Shop(Path folder) {
        file = folder.resolve("events.jsonl");
        platform = TestPlatform.builder()
                .config("graft.lineage.file", file)
                .plugin(TestPlatform.pluginUnderTest())
                .start();
        session = platform.session("ada").execute("""
                CREATE TABLE orders (id INT, customer INT, amount BIGINT, tags ARRAY<STRING>);
                CREATE TABLE customers (id INT, name STRING, region STRING);
                INSERT INTO orders VALUES (1, 1, 10, array('a')), (2, 2, 20, array('b', 'c'));
                INSERT INTO customers VALUES (1, 'Ada', 'east'), (2, 'Bob', 'west')""");
    }

    List<RunEvent> eventsOf(Runnable work) {
        Events.awaitDelivery(session);
        int before = Events.lines(file).size();
        work.run();
        Events.awaitDelivery(session);
        return Events.ends(Events.lines(file).stream().skip(before).toList());
    }

    List<RunEvent> eventsOf(String script) {
        return eventsOf(() -> session.execute(script));
    }

    RunEvent eventOf(String script) {
        List<RunEvent> events = eventsOf(script);
        assertThat(events).hasSize(1);
        return events.getFirst();
    }

    @Override
    public void close() {
        platform.close();
    }
}
