# The pages. The condition keeps this from a program that embeds roomyx and has a profile named web of its own.
spring:
  config.activate.on-profile: management
  mustache:
    enabled: true
    prefix: classpath:/roomyx/web/templates/
  mvc.static-path-pattern: /assets/**
  web.resources:
    add-mappings: true
    static-locations: classpath:/roomyx/web/assets/
    cache.cachecontrol.no-cache: true
  # The context of a room is at most 1 MiB. The rest leaves room for a refusal that names that limit.
  servlet.multipart: {enabled: true, max-file-size: 2MB, max-request-size: 4MB, resolve-lazily: true}
server:
  port: 4321
  tomcat: {max-part-count: 100, max-http-form-post-size: 4MB}
# Otherwise any program on the machine could read through MCP what the pages keep from it.
roomyx.http.require-token: true
