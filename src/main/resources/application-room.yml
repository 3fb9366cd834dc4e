# The port is the project's defaultPort, or 4319, unless server.port is set.
spring.ai.mcp.server.name: roomyx
