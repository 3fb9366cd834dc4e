package dev.roomyx.mcp;

import dev.roomyx.mcp.tool.ToolArguments;
import dev.roomyx.text.Resources;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServer.StatelessSyncSpecification;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.ai.mcp.annotation.McpResource;
import org.springframework.ai.mcp.annotation.provider.resource.SyncStatelessMcpResourceProvider;
import org.springframework.ai.mcp.annotation.provider.tool.SyncStatelessMcpToolProvider;
import org.springframework.ai.mcp.server.webmvc.transport.WebMvcStatelessServerTransport;

/**
 * Builds a stateless MCP server from objects with {@code @McpTool} methods, out of the same parts as Spring AI's
 * auto-configuration. It is for where that cannot serve: stdio, which starts no context, and the host, which has many servers.
 */
public final class McpServers {
    private McpServers() {}

    /** A server for requests to {@code /mcp} and any path below it. */
    public static McpHttpEndpoint overHttp(String name, List<Object> tools, ToolTimer timer) {
        WebMvcStatelessServerTransport transport = WebMvcStatelessServerTransport.builder()
                .jsonMapper(new JacksonMcpJsonMapper(JsonRpcFraming.MAPPER))
                .messageEndpoint("/mcp/**")
                .contextExtractor(request -> McpTransportContext.create(Map.of(
                        ToolArguments.CALLER,
                        request.attribute(ToolArguments.CALLER).orElse(""))))
                .build();
        build(new MendingTransport(transport, ToolNames.DOTTED, timer), name, tools);
        return new McpHttpEndpoint(transport);
    }

    /** A server that writes its answers to {@code out}. */
    public static StdioTransport overStdio(String name, List<Object> tools, ToolNames names, PrintStream out) {
        LibraryPreloader.startForStdio();
        StdioTransport transport = new StdioTransport(out);
        build(new MendingTransport(transport, names, ToolTimer.NONE), name, tools);
        return transport;
    }

    private static void build(McpStatelessServerTransport transport, String name, List<Object> tools) {
        StatelessSyncSpecification server = McpServer.sync(transport)
                .serverInfo(name, Resources.version())
                .capabilities(capabilities())
                .jsonMapper(new JacksonMcpJsonMapper(JsonRpcFraming.MAPPER))
                .immediateExecution(true)
                .tools(new SyncStatelessMcpToolProvider(tools).getToolSpecifications());
        List<Object> withResources =
                tools.stream().filter(McpServers::hasResources).toList();
        if (!withResources.isEmpty()) {
            server.resources(new SyncStatelessMcpResourceProvider(withResources).getResourceSpecifications());
        }
        leaveArgumentsToTheMendingLayer(server);
        server.build();
    }

    /** Tools, prompts and resources, none of which announces a change. */
    static ServerCapabilities capabilities() {
        return ServerCapabilities.builder()
                .tools(false)
                .prompts(false)
                .resources(false, false)
                .build();
    }

    private static boolean hasResources(Object tools) {
        return Stream.of(tools.getClass().getDeclaredMethods())
                .anyMatch(method -> method.isAnnotationPresent(McpResource.class));
    }

    /** {@link ToolArgumentReader} has validated a call before the server sees it, so the server needs no validator of its own. */
    static void leaveArgumentsToTheMendingLayer(StatelessSyncSpecification server) {
        server.validateToolInputs(false).jsonSchemaValidator((schema, value) -> ValidationResponse.asValid(""));
    }
}
