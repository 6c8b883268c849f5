<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>ontogap</groupId>
  <artifactId>ontogap-protege</artifactId>
  <version>0.1.0</version>
  <packaging>bundle</packaging>

  <name>ontogap</name>
  <description>Find the classes that the open ontology is missing, from the texts of its domain.</description>

  <properties>
    <!-- Without this, the OWL API fills the build's output with its debug log. -->
    <maven.test.redirectTestOutputToFile>true</maven.test.redirectTestOutputToFile>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Protégé 5.6 ships with Java 11. -->
    <maven.compiler.release>11</maven.compiler.release>
    <protege.version>5.6.5</protege.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>edu.stanford.protege</groupId>
      <artifactId>protege-editor-owl</artifactId>
      <version>${protege.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.11.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>ontogap</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
        <configuration>
          <proc>none</proc>
          <compilerArgs>
            <arg>-Xlint:all,-options,-path,-classfile</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.2</version>
      </plugin>
      <plugin>
        <!-- `mvn spotless:apply` formats the code. -->
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.5.0</version>
        <configuration>
          <java>
            <googleJavaFormat>
              <version>1.28.0</version>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <version>5.1.9</version>
        <extensions>true</extensions>
        <configuration>
          <instructions>
            <!-- Protégé reads plugin.xml only from a singleton. -->
            <Bundle-SymbolicName>ontogap;singleton:=true</Bundle-SymbolicName>
            <Embed-Dependency>gson</Embed-Dependency>
            <_fixupmessages>Classes found in the wrong directory;is:=ignore</_fixupmessages>
            <Export-Package/>
            <Private-Package>ontogap.protege.*</Private-Package>
            <!-- Guava's and SLF4J's versions are Protégé's business. plugin.xml names the tab's package. -->
            <Import-Package>
              !com.google.errorprone.*,
              sun.misc;resolution:=optional,
              com.google.common.*;version="0",
              org.slf4j;version="0",
              org.protege.editor.owl.ui,
              *
            </Import-Package>
          </instructions>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- For tests/plugin: Protégé's own bundles in target/bundles, and the bundle that drives it. -->
    <profile>
      <id>end-to-end</id>
      <dependencies>
        <dependency>
          <groupId>org.eclipse.platform</groupId>
          <artifactId>org.eclipse.equinox.supplement</artifactId>
          <version>1.6.100</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.8.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <outputDirectory>${project.build.directory}/bundles</outputDirectory>
                  <stripVersion>true</stripVersion>
                  <includeArtifactIds>
                    protege-launcher, protege-common, protege-editor-core, protege-editor-owl,
                    owlapi-osgidistribution, org.apache.felix.main, maven-artifact,
                    org.eclipse.equinox.common, org.eclipse.equinox.registry, org.eclipse.equinox.supplement,
                    slf4j-api, log4j-over-slf4j, jul-to-slf4j, logback-core, logback-classic,
                    guava, jsr305, commons-io, org.apache.servicemix.bundles.javax-inject,
                    org.eclipse.jgit, JavaEWAH, jaxb-api, jaxb-core, jaxb-impl, javax.activation,
                    glassfish-corba-orb, glassfish-corba-internal-api, glassfish-corba-omgapi,
                    gmbal, management-api, pfl-basic, pfl-tf, pfl-dynamic, asm, asm-util, asm-tree, asm-analysis
                  </includeArtifactIds>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <version>3.4.2</version>
            <executions>
              <execution>
                <goals>
                  <goal>test-jar</goal>
                </goals>
                <configuration>
                  <classifier>driver</classifier>
                  <includes>
                    <include>ontogap/driver/**</include>
                    <include>plugin.xml</include>
                  </includes>
                  <archive>
                    <manifestEntries>
                      <Bundle-ManifestVersion>2</Bundle-ManifestVersion>
                      <Bundle-SymbolicName>ontogap.driver;singleton:=true</Bundle-SymbolicName>
                      <Bundle-Activator>ontogap.driver.NoUpdates</Bundle-Activator>
                      <DynamicImport-Package>*</DynamicImport-Package>
                    </manifestEntries>
                  </archive>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
