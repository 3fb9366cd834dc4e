<?xml version="1.0" encoding="UTF-8"?>
<!-- What every archive holds. -->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <fileSets>
    <fileSet>
      <directory>bin</directory>
      <excludes>
        <exclude>*.cmd</exclude>
      </excludes>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>bin</directory>
      <includes>
        <include>*.cmd</include>
      </includes>
      <lineEnding>crlf</lineEnding>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}</directory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>CONTRIBUTING.md</include>
        <include>LICENSE</include>
        <include>docs/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <!-- The Javadoc. A build with -Dquick makes none. -->
      <directory>${project.build.directory}/apidocs</directory>
      <outputDirectory>docs/api</outputDirectory>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>${project.build.directory}/roomyx.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
  </files>
</component>
