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

  <artifactId>leanindex-engine</artifactId>
  <name>leanindex-engine</name>
  <description>A local DynamoDB with Streams, built on dynalite, and the Java class that runs it.</description>

  <dependencies>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>dynamodb</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>url-connection-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- The jar carries all that Node runs, so that it works from a Maven repository. -->
      <resource>
        <directory>${project.basedir}</directory>
        <targetPath>dev/leanindex/engine/node</targetPath>
        <includes>
          <include>package.json</include>
          <include>src/main/js/*.js</include>
          <include>node_modules/**</include>
        </includes>
        <excludes>
          <exclude>node_modules/.*</exclude>
          <exclude>node_modules/.*/**</exclude>
          <exclude>node_modules/classic-level/deps/**/*.cc</exclude>
          <exclude>node_modules/classic-level/deps/**/*.h</exclude>
          <exclude>node_modules/classic-level/prebuilds/android-*/**</exclude>
          <exclude>node_modules/*/test/**</exclude>
          <exclude>node_modules/**/*.ts</exclude>
        </excludes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>install-dynalite</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>node</executable>
              <arguments>
                <argument>src/build/install.js</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
