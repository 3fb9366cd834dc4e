# Each part is tied to roomyx's profiles, so that it does nothing in a Spring program that embeds roomyx.
spring:
  config.activate.on-profile: room | management | host | client | cli
  application.name: roomyx
  mustache: {enabled: false, check-template-location: false}
  main.banner-mode: "off"
logging:
  level:
    root: error
    dev.roomyx: warn
    # roomyx reports a failure to start in its own words.
    org.springframework.boot.SpringApplication: "off"
    org.springframework.boot.diagnostics: "off"
    org.springframework.boot.tomcat.servlet.DeferredServletContainerInitializers: "off"
---
spring:
  config.activate.on-profile: room | management | host
  lifecycle.timeout-per-shutdown-phase: 1s
  # Each of these would slow a server's start. roomyx has no aspects, Jackson 2 or tool callbacks, and the host has its own scheduler.
  autoconfigure.exclude:
    - org.springframework.ai.mcp.server.common.autoconfigure.StatelessToolCallbackConverterAutoConfiguration
    - org.springframework.boot.actuate.autoconfigure.endpoint.jackson.Jackson2EndpointAutoConfiguration
    - org.springframework.boot.autoconfigure.aop.AopAutoConfiguration
    - org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration
    - org.springframework.boot.micrometer.observation.autoconfigure.ScheduledTasksObservationAutoConfiguration
  servlet.multipart.enabled: false
  web.resources.add-mappings: false
  ai.mcp.server:
    protocol: stateless
    version: "@project.version@"
    capabilities.completion: false
server:
  address: 127.0.0.1
  tomcat:
    # Each of up to 500 waiting calls has a thread. The rest keep health and reads quick.
    threads.max: 600
    threads.min-spare: 2
    accept-count: 1000
    max-keep-alive-requests: -1
    # Lets a caller that sends too much finish, and so read the refusal.
    max-swallow-size: 64MB
management:
  endpoints.web:
    exposure.include: health, metrics, prometheus
    discovery.enabled: false
  endpoint.health.group.readiness.include: readinessState, tools
  health.diskspace.enabled: false
