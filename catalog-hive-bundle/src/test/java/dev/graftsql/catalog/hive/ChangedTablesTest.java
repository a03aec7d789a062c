package dev.graftsql.catalog.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statements that change a table in place or hand it over, and the records that they leave in a real metastore. */
final class ChangedTablesTest extends MetastoreFixture {
    ChangedTablesTest(String version) {
        super(version);
    }

    @Test
    void rowsChangeInPlace() {
        for (String storage :
                List.of("USING parquet", "USING parquet PARTITIONED BY (p)", "STORED AS PARQUET PARTITIONED BY (p)")) {
            sql.execute("CREATE TABLE t " + storage + " AS SELECT id AS n, id % 2 AS p FROM range(4)");
            sql.execute("DELETE FROM t WHERE n = 0; UPDATE t SET p = 5 WHERE n = 1");
            sql.assertRows("SELECT * FROM t", "1|5", "2|0", "3|1");
            sql.execute("""
                    MERGE INTO t USING range(3, 5) ON n = id
                    WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (n, p) VALUES (id, 6);
                    INSERT INTO t REPLACE WHERE n = 2 VALUES (2, 6)
                    """);
            sql.execute("OPTIMIZE t").assertRows("SELECT count(DISTINCT _metadata.file_path) FROM t WHERE p = 6", "1");
            sql.assertRows("SELECT * FROM t", "1|5", "2|6", "4|6");
            sql.execute("INSERT OVERWRITE t SELECT n * 10, p FROM t");
            sql.assertRows("SELECT * FROM t", "10|5", "20|6", "40|6");
            sql.execute("DROP TABLE t");
        }
    }

    @Test
    void columnsAreDroppedAndWidenedForHiveToo() {
        for (String storage : List.of("USING parquet", "USING parquet PARTITIONED BY (p)", "STORED AS PARQUET")) {
            sql.execute("CREATE TABLE t " + storage + " AS SELECT 'x' AS s, 1 AS n, 1.5 AS d, 2 AS p");
            sql.execute("ALTER TABLE t DROP COLUMN s; ALTER TABLE t ALTER COLUMN n TYPE BIGINT, d TYPE DECIMAL(9, 2)");
            sql.execute("INSERT INTO t VALUES (5000000000, 1.25, 2)");
            sql.assertRows("SELECT * FROM t", "1|1.50|2", "5000000000|1.25|2");
            assertThat(columns(stored("t"))).startsWith("n bigint", "d decimal(9,2)");
            metastore
                    .read(client -> client.get_partitions(database, "t", (short) -1))
                    .forEach(partition -> assertThat(partition.getSd().getCols())
                            .isEqualTo(stored("t").getSd().getCols()));
            sql.execute("DROP TABLE t");
        }
    }

    @Test
    void aTableIsReplacedByOneOfOtherColumns() {
        sql.execute("CREATE TABLE t USING parquet AS SELECT 'x' AS s, 1 AS n");
        sql.execute("CREATE OR REPLACE TABLE t USING parquet AS SELECT array(n) AS a, s FROM t");
        assertThat(columns(stored("t"))).containsExactly("a array<int>", "s string");
        sql.execute("CREATE OR REPLACE TABLE t USING parquet PARTITIONED BY (s) AS SELECT a[0] AS n, s FROM t");
        sql.assertRows("SHOW PARTITIONS t", "s=x");
        sql.execute("CREATE OR REPLACE TABLE t STORED AS TEXTFILE AS SELECT s, n + 1 AS n FROM t");
        sql.assertRows("SELECT * FROM t", "x|2");
        sql.assertRows("SHOW TABLES", database + "|t|false");
    }

    @Test
    void notNullIsKeptInTheSchema() {
        for (String storage : List.of("USING parquet", "STORED AS PARQUET")) {
            sql.execute("CREATE TABLE t (n INT NOT NULL, s STRING) " + storage);
            sql.execute("INSERT INTO t VALUES (1, NULL); ALTER TABLE t ADD COLUMN d DATE; ALTER TABLE t RENAME TO u");
            assertThat(stored("u").getParameters().get(TableKeys.SCHEMA)).containsOnlyOnce("\"nullable\":false");
            sql.assertFails("NOT_NULL_ASSERT_VIOLATION", "UPDATE u SET n = nullif(n, 1)");
            sql.execute("ALTER TABLE u ALTER COLUMN n DROP NOT NULL; UPDATE u SET n = NULL");
            sql.assertRows("SELECT * FROM u", "NULL|NULL|NULL");
            sql.execute("DROP TABLE u");
        }
    }

    @Test
    void aCopiedTableBecomesExternalSoThatNoDropThereDeletesIt(@TempDir Path saved) {
        sql.execute("""
                CREATE TABLE plain USING parquet AS SELECT 1 AS n;
                CREATE TABLE parted USING csv PARTITIONED BY (p) AS SELECT 2 AS n, 3 AS p;
                CREATE TABLE hives STORED AS PARQUET TBLPROPERTIES ('external.table.purge' = 'true') AS SELECT 4 AS n;
                CREATE CATALOG former USING hive OPTIONS (uris '%s', timeout '120');
                ALTER CATALOG h USING file OPTIONS (path '%s') COPY METADATA
                """.formatted(RealMetastore.uri(version), saved));
        for (String name : List.of("plain", "parted", "hives")) {
            assertThat(stored(name).getTableType()).isEqualTo("EXTERNAL_TABLE");
            assertThat(stored(name).getParameters())
                    .containsEntry(TableKeys.EXTERNAL, "TRUE")
                    .doesNotContainKey(TableKeys.PURGE);
        }
        sql.execute("DROP TABLE former." + database + ".plain");
        for (String name : List.of("parted", "hives")) {
            metastore.write(client -> client.drop_table(database, name, /* deleteData= */ true));
        }
        sql.assertRows("SELECT * FROM plain, parted, hives", "1|2|3|4");
        sql.execute("DROP TABLE plain");
        assertThat(folder.resolve("plain")).doesNotExist();
    }

    private static List<String> columns(Table table) {
        return table.getSd().getCols().stream()
                .map(column -> column.getName() + " " + column.getType())
                .toList();
    }
}
