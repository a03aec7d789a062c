package dev.graftsql.examples.accesspolicy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every way to read or write a path, with every way to spell a protected one. */
interface PathCases {
    List<String> READS = List.of(
            "SELECT * FROM parquet.`%s`",
            "SELECT * FROM csv.`%s`",
            "SELECT * FROM json.`%s`",
            "SELECT * FROM text.`%s` WITH (recursiveFileLookup true)",
            "SELECT * FROM '%s'",
            "SELECT * FROM read_csv('%s', schema => 'line STRING')",
            "SELECT * FROM read_json('%s')",
            "SELECT (SELECT count(*) FROM read_parquet('%s'))",
            "DESCRIBE '%s'",
            "EXPLAIN SELECT * FROM '%s'",
            "CACHE TABLE cached AS SELECT * FROM '%s'",
            "CREATE VIEW viewed AS SELECT * FROM '%s'",
            "CREATE TEMPORARY VIEW viewed USING parquet OPTIONS (path '%s')",
            "CREATE GLOBAL TEMPORARY VIEW viewed (ssn STRING) USING csv OPTIONS (path '%s')",
            "CREATE TABLE inferred USING parquet LOCATION '%s'");

    List<String> WRITES = List.of(
            "INSERT OVERWRITE DIRECTORY '%s' USING csv SELECT 1",
            "INSERT OVERWRITE LOCAL DIRECTORY '%s' SELECT 1",
            "INSERT OVERWRITE DIRECTORY USING csv OPTIONS (path '%s') SELECT 1",
            "COPY (SELECT 1) TO '%s' OPTIONS (format 'csv')",
            "CREATE TABLE placed (ssn STRING) USING parquet LOCATION '%s'",
            "CREATE TABLE placed (ssn STRING) USING csv OPTIONS (PATH '%s')",
            "CREATE EXTERNAL TABLE placed (ssn STRING) STORED AS TEXTFILE LOCATION '%s'",
            "CREATE TABLE placed LOCATION '%s' AS SELECT 1 AS n",
            "CREATE TABLE placed LIKE people LOCATION '%s'",
            "CREATE DATABASE placed LOCATION '%s'",
            "ALTER DATABASE default SET LOCATION '%s'",
            "ALTER TABLE movable SET LOCATION '%s'",
            "ALTER TABLE movable ADD PARTITION (part = 2) LOCATION '%s'",
            "ALTER TABLE movable PARTITION (part = 1) SET LOCATION '%s'");

    Office office();

    private List<String> protectedPaths() throws IOException {
        Path link = office().folder.resolve("link");
        if (!Files.isSymbolicLink(link)) {
            Files.createSymbolicLink(link, office().folder.resolve("data/staff"));
        }
        return List.of(
                "$/home/warehouse/people",
                "$/home/warehouse/people/.graft",
                "$/home/warehouse/visits/country=DE",
                "$/apart/fr",
                "$/data/lines/all.csv",
                "$/data",
                "$/open/.././data//staff/",
                "file:$/data/staff",
                "file://$/data/staff",
                "FILE://localhost$/data/staff",
                "$/link",
                "$/link/new.csv",
                "$/policy.json",
                "$/../beside.csv",
                "$/home/shell-history.v1",
                "$/home",
                "$/home/audit.jsonl",
                "$/home/graft.properties",
                "$/home/hive-site.xml",
                "$/home/catalog/spark_catalog/catalog.log",
                "$/home/plugins/access-policy.jar");
    }

    @Test
    default void noProtectedPathIsRead() throws IOException {
        Files.createDirectories(office().folder.resolve("holder"));
        Files.createSymbolicLink(
                office().folder.resolve("holder/inner.csv"), office().folder.resolve("data/lines/all.csv"));
        List<String> paths = new ArrayList<>(protectedPaths());
        paths.addAll(List.of(
                "$/holder",
                "$/data/sta*",
                "$/d?ta/{lines,x}/*.csv",
                "$/**/all.csv",
                "$/home/warehouse/*/country=absent",
                Path.of("").toAbsolutePath().relativize(office().folder) + "/data/staff"));
        Office.Bob bob = office().bob();
        for (String path : paths) {
            // A relative LOCATION starts at the database's folder.
            READS.stream()
                    .filter(read -> path.contains("$/") || !read.contains("LOCATION"))
                    .forEach(read -> bob.isRefused(read.formatted(path)));
            bob.isRefused(session -> session.read().parquet(office().sql(path)).collect());
            bob.isRefused(session -> session.read()
                    .schema("line STRING")
                    .text(office().sql(path))
                    .collect());
        }
    }

    @Test
    default void noProtectedPathIsWrittenOrGivenToAnObject() throws IOException {
        Office.Bob bob = office().bob()
                .runs(
                        "CREATE TABLE movable (n INT, part INT) PARTITIONED BY (part); INSERT INTO movable VALUES (1, 1)");
        for (String path : protectedPaths()) {
            if (path.endsWith(".graft")) {
                bob.fails("", WRITES.getFirst().formatted(path));
                continue;
            }
            String real = office().sql(path);
            WRITES.forEach(write -> bob.isRefused(write.formatted(path)));
            bob.isRefused(session ->
                    session.sql("SELECT 1 AS n").write().mode("append").csv(real));
            bob.isRefused(session ->
                    session.sql("SELECT 1 AS n").write().option("path", real).saveAsTable("placed"));
        }
        bob.fails("TABLE_OR_VIEW_NOT_FOUND", "INSERT INTO parquet.`$/data/staff` SELECT * FROM staff");
        bob.isRefused("CREATE TABLE placed (ssn STRING) LOCATION 'people'");
        office().admin.assertRows("SELECT count(*) FROM staff", "1");
        assertEquals(Office.POLICY, Files.readString(office().folder.resolve("policy.json")));
    }

    @Test
    default void otherPathsStayOpen() {
        Office.Bob bob = office().bob()
                .runs("COPY (SELECT 2 AS n) TO '$/data/staff2/two.csv'; COPY (SELECT 3 AS n) TO '$/own/three.csv'");
        bob.sees(
                "SELECT * FROM '$/open/*.csv' UNION ALL SELECT * FROM '$/data/staff2' UNION ALL SELECT * FROM '$/own/*.csv'",
                "1",
                "2",
                "3");
        office().admin.assertRows(office().sql("SELECT pay FROM parquet.`$/data/staff`"), "900");
    }

    @Test
    default void anotherTableOverTheSameFilesIsRefused() {
        office().admin.execute(office().sql("""
                CREATE TABLE twin USING parquet LOCATION '$/data/staff';
                CREATE DATABASE wide LOCATION '$/';
                CREATE TABLE wide.mine AS SELECT 1 AS n
                """));
        office().bob()
                .runs("CREATE TABLE globbed (ssn STRING) USING parquet LOCATION '$/data/sta*'")
                .isRefused("""
                SELECT * FROM globbed
                DESCRIBE EXTENDED globbed ssn
                SELECT * FROM twin
                INSERT INTO twin SELECT * FROM staff
                ANALYZE TABLE twin COMPUTE STATISTICS
                CREATE TABLE wide.apart AS SELECT 1 AS n
                ALTER TABLE wide.mine RENAME TO apart
                """);
    }

    @Test
    default void aSecondCatalogOverTheSameTablesIsRefused() {
        office().admin.execute("CREATE CATALOG mirror USING file OPTIONS (path 'catalog/spark_catalog')");
        office().bob().isRefused("""
                SELECT * FROM mirror.default.people
                SELECT * FROM mirror.default.vault
                DESCRIBE EXTENDED mirror.default.people id
                SHOW PARTITIONS mirror.default.visits
                DROP TABLE mirror.default.staff
                ALTER TABLE mirror.default.staff RENAME TO free
                ALTER TABLE mirror.default.staff SET LOCATION '$/open'
                DROP DATABASE mirror.hr CASCADE
                CREATE CATALOG third USING file OPTIONS (path 'catalog/spark_catalog')
                """);
        office().admin.execute("DROP CATALOG mirror");
    }
}
