package dev.roomyx.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.mcp.tool.ToolResults;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.GetPromptRequest;
import io.modelcontextprotocol.spec.McpSchema.InitializeRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.ListToolsResult;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceRequest;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;

/**
 * Mends the MCP server's answers where clients expect others. Tools are found by either spelling of their names, and
 * listed in one. An unknown tool and bad arguments are failures that a model can read, and not protocol errors. Params of
 * the wrong shape get -32602, where the SDK would report an internal error in Jackson's words.
 */
final class MendingHandler implements McpStatelessServerHandler {
    private static final Map<String, Class<?>> PARAMS_BY_METHOD = Map.of(
            McpSchema.METHOD_INITIALIZE, InitializeRequest.class,
            McpSchema.METHOD_RESOURCES_READ, ReadResourceRequest.class,
            McpSchema.METHOD_PROMPT_GET, GetPromptRequest.class);

    private final McpStatelessServerHandler server;
    private final ToolNames names;
    private final ToolTimer timer;
    private final Supplier<Map<String, Tool>> toolsByUnderscoredName = SingletonSupplier.of(this::readTools);

    MendingHandler(McpStatelessServerHandler server, ToolNames names, ToolTimer timer) {
        this.server = server;
        this.names = names;
        this.timer = timer;
    }

    @Override
    public Mono<Void> handleNotification(McpTransportContext context, JSONRPCNotification notification) {
        return server.handleNotification(context, notification);
    }

    /** It answers on the caller's thread, as the server does. */
    @Override
    public Mono<JSONRPCResponse> handleRequest(McpTransportContext context, JSONRPCRequest request) {
        Object params = requireNonNullElse(request.params(), Map.of());
        return Mono.just(
                switch (request.method()) {
                    case McpSchema.METHOD_TOOLS_LIST -> JSONRPCResponse.result(request.id(), listTools());
                    case McpSchema.METHOD_TOOLS_CALL -> callTool(context, request.id(), params);
                    default -> handleOther(context, request, params);
                });
    }

    private Map<String, Tool> readTools() {
        ListToolsResult list =
                (ListToolsResult) ask(McpTransportContext.EMPTY, McpSchema.METHOD_TOOLS_LIST, 0, Map.of())
                        .result();
        Map<String, Tool> tools = new TreeMap<>();
        list.tools().forEach(tool -> tools.put(ToolNames.UNDERSCORE.spell(tool.name()), tool));
        return tools;
    }

    private Map<String, Object> listTools() {
        return Map.of(
                "tools",
                toolsByUnderscoredName.get().values().stream()
                        .map(this::respelled)
                        .toList());
    }

    /** The title goes among the hints too, where clients of the protocol's version 2025-03-26 look for it. */
    private Tool respelled(Tool tool) {
        McpSchema.ToolAnnotations hints = tool.annotations();
        return Tool.builder(names.spell(tool.name()), tool.inputSchema())
                .title(tool.title())
                .description(tool.description())
                .outputSchema(tool.outputSchema())
                .annotations(McpSchema.ToolAnnotations.builder()
                        .title(tool.title())
                        .readOnlyHint(hints.readOnlyHint())
                        .destructiveHint(hints.destructiveHint())
                        .idempotentHint(hints.idempotentHint())
                        .openWorldHint(hints.openWorldHint())
                        .build())
                .build();
    }

    private JSONRPCResponse callTool(McpTransportContext context, Object id, Object params) {
        if (!(params instanceof Map<?, ?> call) || !(call.get("name") instanceof String name)) {
            return invalidParams(id, "A tool call needs a name");
        }
        Object arguments = requireNonNullElse(call.get("arguments"), Map.of());
        if (!(arguments instanceof Map<?, ?> given)) {
            return invalidParams(id, "Invalid params for " + McpSchema.METHOD_TOOLS_CALL);
        }
        Tool tool = toolsByUnderscoredName.get().get(ToolNames.UNDERSCORE.spell(name));
        if (tool == null) {
            return JSONRPCResponse.result(
                    id, ToolResults.failure(ToolResults.BAD_CALL + "Tool " + name + " not found"));
        }
        long start = System.nanoTime();
        try {
            Map<String, Object> checked = ToolArgumentReader.read(given, tool.inputSchema());
            return ask(context, McpSchema.METHOD_TOOLS_CALL, id, Map.of("name", tool.name(), "arguments", checked));
        } catch (RoomyxException badArguments) {
            return JSONRPCResponse.result(id, ToolResults.failure(badArguments.getMessage()));
        } finally {
            timer.record(tool.name(), Duration.ofNanos(System.nanoTime() - start));
        }
    }

    private JSONRPCResponse handleOther(McpTransportContext context, JSONRPCRequest request, Object params) {
        Class<?> expected = PARAMS_BY_METHOD.get(request.method());
        if (expected != null && !fits(params, expected)) {
            return invalidParams(request.id(), "Invalid params for " + request.method());
        }
        JSONRPCResponse response = ask(context, request.method(), request.id(), params);
        if (response.error() != null && response.error().code() == ErrorCodes.RESOURCE_NOT_FOUND) {
            // The npm package's clients know a missing resource by this code.
            return invalidParams(
                    request.id(),
                    "Resource " + JsonRpcFraming.MAPPER.valueToTree(params).path("uri") + " not found");
        }
        return response;
    }

    private static boolean fits(Object params, Class<?> type) {
        try {
            JsonRpcFraming.MAPPER.convertValue(params, type);
            return true;
        } catch (JacksonException | IllegalArgumentException e) {
            return false;
        }
    }

    private JSONRPCResponse ask(McpTransportContext context, String method, Object id, Object params) {
        return requireNonNull(server.handleRequest(context, new JSONRPCRequest("2.0", method, id, params))
                .block());
    }

    private static JSONRPCResponse invalidParams(Object id, String message) {
        return JSONRPCResponse.error(id, new JSONRPCResponse.JSONRPCError(ErrorCodes.INVALID_PARAMS, message, null));
    }
}
