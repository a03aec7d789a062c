package dev.graftsql.connector.delta;

import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableProvider;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Another session gets in between two steps of a statement. */
class OvertakenTest {
    @ParameterizedTest
    @ValueSource(strings = {"t", "delta.`?`"})
    void aReplacementLosesNoCommitThatItsQueryMissed(String source, @TempDir Path folder) {
        try (TestPlatform platform = Platforms.withoutConnector().start()) {
            var real = new DeltaProvider();
            String using = " TABLE t USING delta LOCATION '" + folder + "' AS SELECT ";
            TestSession other = platform.sessionWith(real).execute("CREATE" + using + "1 id");
            var overtaken = new AtomicBoolean();
            platform.sessionWith(proxy(TableProvider.class, (self, method, arguments) -> {
                        if (method.getName().equals("equals")) {
                            return self == arguments[0];
                        }
                        if (method.getName().equals("propose") && !overtaken.getAndSet(true)) {
                            other.execute("INSERT INTO t VALUES (2)");
                        }
                        return method.invoke(real, arguments);
                    }))
                    .execute("CREATE OR REPLACE" + using + "id * 10 n FROM " + source.replace("?", folder.toString()));
            other.assertRows("SELECT n FROM t", "10", "20");
        }
    }

    /** The catalog is switched to {@code in-memory}, which only borrows its tables, while one is being dropped. */
    @Test
    void theLenderKeepsItsFiles(@TempDir Path home) {
        try (TestPlatform platform = Platforms.withoutConnector().home(home).start()) {
            platform.sessionWith(new DeltaProvider()).execute("CREATE TABLE t USING delta AS SELECT 1 id");
            TestSession other = platform.session();
            platform.sessionWith(beforeItForgets(
                            () -> other.execute("ALTER CATALOG spark_catalog USING `in-memory` COPY METADATA")))
                    .execute("DROP TABLE t")
                    .assertFails("TABLE_OR_VIEW_NOT_FOUND", "FROM t");
        }
        try (TestPlatform platform = Platforms.builder().home(home).start()) {
            platform.session().assertRows("FROM t", "1");
        }
    }

    /** The real provider, which is overtaken as it is about to remove a table's record. */
    private static TableProvider beforeItForgets(Runnable overtake) {
        var real = new DeltaProvider();
        return proxy(TableProvider.class, (_, method, arguments) -> {
            if (method.getName().equals("drop")) {
                Object context = arguments[0];
                arguments[0] = proxy(TableContext.class, (_, asked, with) -> {
                    if (asked.getName().equals("forget")) {
                        overtake.run();
                    }
                    return asked.invoke(context, with);
                });
            }
            return method.invoke(real, arguments);
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(OvertakenTest.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
