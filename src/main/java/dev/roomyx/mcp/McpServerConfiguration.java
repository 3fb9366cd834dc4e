package dev.roomyx.mcp;

import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import org.springframework.ai.mcp.customizer.McpStatelessSyncServerCustomizer;
import org.springframework.ai.mcp.server.webmvc.transport.WebMvcStatelessServerTransport;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;
import org.springframework.context.annotation.Profile;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/**
 * Puts roomyx's mends in front of Spring AI's auto-configured stateless MCP server. Spring AI finds the profile's
 * {@code @McpTool} beans, builds the server and provides its transport.
 */
@Configuration(proxyBeanMethods = false)
@Profile({"room", "management"})
class McpServerConfiguration {
    /** The server is built on this transport, which hands every request on to Spring AI's own. */
    @Bean
    @Primary
    McpStatelessServerTransport mendingTransport(
            WebMvcStatelessServerTransport transport, HttpOptions options, ToolTimer timer) {
        return new MendingTransport(transport, options.toolNames(), timer);
    }

    /** The name is that of the bean that it replaces. */
    @Bean
    RouterFunction<ServerResponse> webMvcStatelessServerRouterFunction(WebMvcStatelessServerTransport transport) {
        return RouterFunctions.route(RequestPredicates.path("/mcp"), new McpHttpEndpoint(transport)::handle);
    }

    @Bean
    McpStatelessSyncServerCustomizer mcpServerCustomizer() {
        return McpServers::leaveArgumentsToTheMendingLayer;
    }

    @Bean
    TokenCheck tokenCheck(HttpOptions options) {
        String expected = options.token();
        return (request, token) -> expected == null || TokenCheck.matches(token, expected);
    }
}
