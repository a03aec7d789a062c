package dev.graftsql.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The manual's recipe for Spark's JDBC source. The driver is in Spark's JVM, so that is this JDK and not Spark's usual one. */
@Timeout(900)
@EnabledIfSystemProperty(named = "graft.realSpark", matches = "true", disabledReason = "Needs -Pspark")
class SparkJdbcSourceTest {
    @Test
    void aRealSparkAppendsToATableAndReadsItBack(@TempDir Path folder) throws Exception {
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Duser.timezone=Europe/Oslo",
                "-cp",
                Launcher.sparkJars() + "/*" + File.pathSeparator + System.getProperty("graft.dist") + "/lib/*",
                Launcher.CLIENTS.resolve("JdbcSource.java").toString(),
                "jdbc:graft:" + folder.resolve("home") + ";spark.sql.ansi.doubleQuotedIdentifiers=true");
        command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        String output = Launcher.succeed(command.directory(folder.toFile()));

        assertThat(output.lines().filter(line -> line.startsWith("> ")))
                .containsExactly(
                        "> struct<id:int,full name:string,price:decimal(5,2),share:double,member:boolean,born:date,seen:timestamp,photo:binary>",
                        "> [[1,O'Hara,1.50,0.1,true,2026-01-02,2026-01-02 03:04:05.123456,00FF], "
                                + "[2,C:\\new,-2.25,1.0E300,false,1969-12-31,1969-12-31 23:59:59.0,], "
                                + "[3,null,null,null,null,null,null,null]]",
                        "> [[2]]",
                        "> [[1]]",
                        "> [[-0.75]]");
    }
}
