<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.leanindex</groupId>
    <artifactId>leanindex-parent</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>leanindex-bench</artifactId>
  <description>The benchmarks. testing/bench/run builds their contenders and runs them.</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.leanindex</groupId>
      <artifactId>leanindex-functions</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.leanindex</groupId>
      <artifactId>leanindex-operations</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.leanindex</groupId>
      <artifactId>leanindex-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>
</project>
