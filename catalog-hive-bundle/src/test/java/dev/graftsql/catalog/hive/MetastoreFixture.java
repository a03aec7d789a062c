package dev.graftsql.catalog.hive;

import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Gives each test a session in a new database, on each version of the server, and a client that sees the raw records. */
@ParameterizedClass
@ValueSource(strings = {"2.3", "3.1", "4.0"})
abstract class MetastoreFixture {
    final String version;
    final String database = "others_" + UUID.randomUUID().toString().replace("-", "");

    @TempDir
    Path folder;

    Metastore metastore;
    private TestPlatform platform;
    TestSession sql;

    MetastoreFixture(String version) {
        this.version = version;
    }

    @BeforeEach
    void connect() {
        metastore = new Metastore(
                List.of(new Metastore.Address("127.0.0.1", RealMetastore.port(version))), Duration.ofMinutes(2));
        platform = HivePlatform.builder().start();
        sql = platform.session()
                .execute(
                        "CREATE CATALOG h USING hive OPTIONS (uris '%s', timeout '120'); CREATE DATABASE h.%s LOCATION '%s'; USE h.%2$s"
                                .formatted(RealMetastore.uri(version), database, folder));
    }

    @AfterEach
    void disconnect() {
        if (platform != null) {
            platform.close();
            metastore.close();
        }
    }

    Table stored(String name) {
        return Tables.require(metastore, ObjectKey.table(database, name));
    }
}
