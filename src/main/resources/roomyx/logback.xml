<?xml version="1.0" encoding="UTF-8"?>
<!-- stdout belongs to the command. Libraries may report errors on stderr, without stack traces. -->
<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger{0}: %message %ex{0}%n</pattern>
      <charset>UTF-8</charset>
    </encoder>
  </appender>
  <!-- A failure to start is reported by the command, in its own words. -->
  <logger name="org.springframework.boot.SpringApplication" level="OFF"/>
  <logger name="org.springframework.boot.diagnostics" level="OFF"/>
  <root level="ERROR">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
