<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.graftsql</groupId>
    <artifactId>graft-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>graft-embedded</artifactId>
  <name>Graft embedded</name>
  <description>The one dependency of a program that embeds Graft: the runtime, the JDBC driver, and the bundles nested in it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.graftsql</groupId>
      <artifactId>graft-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.graftsql</groupId>
      <artifactId>graft-jdbc</artifactId>
    </dependency>
    <!-- Type "pom" builds a bundle first and keeps it off the class path: Felix loads it. -->
    <dependency>
      <groupId>dev.graftsql</groupId>
      <artifactId>graft-engine</artifactId>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.graftsql</groupId>
      <artifactId>graft-catalog-memory</artifactId>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <!-- A class loader cannot list a folder, so an index names the nested bundles. -->
          <execution>
            <id>nest-bundles</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <property name="nested" value="${project.build.outputDirectory}/META-INF/graft/bundles"/>
                <delete dir="${nested}"/>
                <copy todir="${nested}" flatten="true">
                  <fileset dir="${graft.root}" includes="*-bundle/target/graft-*.jar"
                           excludes="**/*-sources.jar **/*-javadoc.jar"/>
                </copy>
                <pathconvert property="names" pathsep="${line.separator}">
                  <fileset dir="${nested}"/>
                  <flattenmapper/>
                </pathconvert>
                <echo file="${nested}/index" message="${names}"/>
                <!-- A program adds those of these that it wants. -->
                <pathconvert property="connectors" pathsep="${line.separator}">
                  <fileset dir="${graft.root}/connectors" includes="*/bnd.bnd"/>
                  <regexpmapper from="([^/]+)/bnd.bnd$$" to="graft-connector-\1.jar" handledirsep="true"/>
                </pathconvert>
                <echo file="${nested}/connectors" message="${connectors}"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
