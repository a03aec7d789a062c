package dev.graftsql.runtime.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeTest {
    @TempDir
    Path home;

    @Test
    void propertiesOverrideTheSettingsOfHiveSite() throws IOException {
        Files.writeString(home.resolve("hive-site.xml"), """
                <?xml version="1.0"?>
                <?xml-stylesheet type="text/xsl" href="configuration.xsl"?>
                <configuration>
                  <property><value> thrift://localhost:1 </value><name>hive.metastore.uris</name></property>
                  <property><name>hive.metastore.warehouse.dir</name><value>/from/hive</value></property>
                  <property><name>javax.jdo.option.ConnectionPassword</name><value>hidden</value></property>
                </configuration>
                """);
        Files.writeString(home.resolve("graft.properties"), "hive.metastore.warehouse.dir = /données \n");
        assertThat(Home.settings(home))
                .isEqualTo(Map.of(
                        "hive.metastore.uris", "thrift://localhost:1", "hive.metastore.warehouse.dir", "/données"));
    }

    @Test
    void namesAFileThatItCannotRead() throws IOException {
        Files.writeString(home.resolve("hive-site.xml"), "<configuration><property>");
        assertThatThrownBy(() -> Home.settings(home)).hasMessageContainingAll("INVALID_SETTINGS_FILE", "hive-site.xml");
        assertThatThrownBy(() -> Home.open(home.resolve("hive-site.xml")))
                .hasMessageContainingAll("INVALID_HOME", "not a folder");
    }

    @Test
    void aHomeIsKnownByItsRealPath() throws IOException {
        Path real = Home.open(home.resolve("new/home"));
        assertThat(Home.open(Files.createSymbolicLink(home.resolve("link"), real)))
                .isEqualTo(real);
    }
}
