<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>package</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>bin</directory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}</directory>
      <includes>
        <include>README.md</include>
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
</assembly>
