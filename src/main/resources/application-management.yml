server.port: 4320
spring.ai.mcp.server.name: roomyx-management
