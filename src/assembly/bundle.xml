<?xml version="1.0" encoding="UTF-8"?>
<!-- The archive with its own Java runtime. The profile "bundle" makes the runtime, and chooses the format. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>bundle</id>
  <componentDescriptors>
    <componentDescriptor>src/assembly/contents.xml</componentDescriptor>
  </componentDescriptors>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/runtime</directory>
      <outputDirectory>runtime</outputDirectory>
      <excludes>
        <exclude>bin/*</exclude>
        <exclude>lib/jspawnhelper</exclude>
      </excludes>
      <fileMode>0644</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/runtime</directory>
      <outputDirectory>runtime</outputDirectory>
      <includes>
        <include>bin/*</include>
        <include>lib/jspawnhelper</include>
      </includes>
      <fileMode>0755</fileMode>
    </fileSet>
  </fileSets>
</assembly>
