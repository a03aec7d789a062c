<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.graftsql</groupId>
    <artifactId>graft-connectors</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>graft-connector-excel</artifactId>
  <name>Graft Excel connector</name>
  <description>The file format "excel", for .xlsx workbooks.</description>

  <dependencies>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
      <version>0.20.2</version>
      <scope>provided</scope>
    </dependency>
    <!-- The parser under fastexcel-reader. That, Apache POI and excel-streaming-reader each read a damaged part as other values
         and fill the heap with one long cell. The first also keeps every shared string there, and the others round long integers. -->
    <dependency>
      <groupId>com.fasterxml</groupId>
      <artifactId>aalto-xml</artifactId>
      <version>1.4.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
