server.port: 0
# The host has a server for each role, and builds them itself.
spring.ai.mcp.server:
  enabled: false
  annotation-scanner.enabled: false
