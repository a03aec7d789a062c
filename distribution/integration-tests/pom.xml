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

  <artifactId>graft-integration-tests</artifactId>
  <name>Graft integration tests</name>
  <description>Tests of the whole distribution, and of the shape of its source.</description>

  <properties>
    <graft.pyspark>false</graft.pyspark>
    <graft.realSpark>false</graft.realSpark>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.graftsql</groupId>
      <artifactId>graft-platform-api</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.graftsql</groupId>
      <artifactId>graft-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.graftsql</groupId>
      <artifactId>graft-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.graftsql</groupId>
      <artifactId>graft-assembly</artifactId>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <graft.dist>${graft.dist}</graft.dist>
            <graft.pyspark>${graft.pyspark}</graft.pyspark>
            <graft.realSpark>${graft.realSpark}</graft.realSpark>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Each drives Graft with a client from conda-forge's PySpark, which micromamba installs on first use. -->
    <profile>
      <id>pyspark</id>
      <properties>
        <graft.pyspark>true</graft.pyspark>
      </properties>
    </profile>
    <profile>
      <id>spark</id>
      <properties>
        <graft.realSpark>true</graft.realSpark>
      </properties>
    </profile>
  </profiles>
</project>
