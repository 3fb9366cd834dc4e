package dev.roomyx.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Resources;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A stateless MCP server, apart from how its bytes travel: one JSON-RPC message or batch in, its answer out. It stands in
 * for the SDK's transports, which answer bad JSON with a stack trace and take no batch.
 */
public final class McpEndpoint {
    static final int MAX_REQUEST_BYTES = 4 << 20;

    /** Oldest first. An unknown version is answered with the last. */
    static final List<String> PROTOCOL_VERSIONS =
            List.of("2024-10-07", "2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25");

    /**
     * What to send back.
     *
     * @param body {@code null} where only notifications came
     * @param malformed whether the request was no JSON-RPC at all
     */
    record Reply(@Nullable ByteBuffer body, boolean malformed) {}

    private final JsonMapper mapper = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(
                            StreamReadConstraints.builder().maxNestingDepth(64).build())
                    .build())
            .build();
    private final Toolbox toolbox;
    private final McpStatelessServerHandler sdk;

    public McpEndpoint(String name, Toolbox toolbox) {
        this.toolbox = toolbox;
        McpJsonMapper sdkMapper = new JacksonMcpJsonMapper(mapper);
        ServerCapabilities.Builder capabilities =
                ServerCapabilities.builder().tools(false).prompts(false).resources(false, false);
        Transport transport = new Transport();
        McpServer.sync(transport)
                .serverInfo(name, Resources.version())
                .capabilities(capabilities.build())
                .jsonMapper(sdkMapper)
                // The toolbox validates calls, and so loads the validator only when the first one comes.
                .jsonSchemaValidator((schema, value) -> ValidationResponse.asValid(""))
                .immediateExecution(true)
                .tools(toolbox.tools())
                .resources(toolbox.resources())
                .build();
        this.sdk = requireNonNull(transport.handler);
    }

    Reply answer(byte[] request, Object caller) {
        JsonNode json;
        try {
            json = mapper.readTree(request);
        } catch (JacksonException e) {
            return new Reply(error(ErrorCodes.PARSE_ERROR, "Parse error: " + Json.briefly(e)), true);
        }
        List<JsonNode> messages = json.isArray() ? List.copyOf(json.values()) : List.of(json);
        if (messages.isEmpty() || !messages.stream().allMatch(McpEndpoint::isJsonRpc)) {
            return new Reply(
                    error(
                            json.isMissingNode() ? ErrorCodes.PARSE_ERROR : ErrorCodes.INVALID_REQUEST,
                            "Expected a JSON-RPC 2.0 message"),
                    true);
        }
        List<JSONRPCResponse> responses = messages.stream()
                .filter(message -> message.has("method") && message.has("id"))
                .map(message -> respond(message, caller))
                .toList();
        if (responses.isEmpty()) {
            return new Reply(null, false);
        }
        return new Reply(
                ByteBuffer.wrap(mapper.writeValueAsBytes(json.isArray() ? responses : responses.get(0))), false);
    }

    private static boolean isJsonRpc(JsonNode message) {
        JsonNode id = message.path("id");
        return "2.0".equals(message.path("jsonrpc").stringValue(null))
                && (id.isMissingNode() || id.isString() || (id.isIntegralNumber() && id.canConvertToLong()))
                && (!message.path("method").stringValue("").isBlank() || message.has("result") || message.has("error"));
    }

    private JSONRPCResponse respond(JsonNode message, Object caller) {
        Object id = mapper.treeToValue(message.get("id"), Object.class);
        String method = message.path("method").stringValue("");
        JsonNode params = message.hasNonNull("params") ? message.get("params") : mapper.createObjectNode();
        try {
            if (method.equals("tools/call")) {
                return params.path("name").isString()
                        ? JSONRPCResponse.result(
                                id, toolbox.call(mapper.treeToValue(params, CallToolRequest.class), caller))
                        : invalidParams(id, "A tool call needs a name");
            }
            JSONRPCResponse response = requireNonNull(sdk.handleRequest(
                            McpTransportContext.EMPTY,
                            new JSONRPCRequest("2.0", method, id, mapper.treeToValue(params, Object.class)))
                    .block());
            return switch (response.error() == null ? 0 : response.error().code()) {
                case ErrorCodes.RESOURCE_NOT_FOUND ->
                    invalidParams(id, "Resource " + params.path("uri") + " not found");
                // The SDK reports params that it cannot convert as its own failure, in Jackson's words.
                case ErrorCodes.INTERNAL_ERROR ->
                    requireNonNullElse(requireNonNull(response.error()).message(), "")
                                    .contains("jackson")
                            ? invalidParams(id, "Invalid params for " + method)
                            : response;
                default -> response;
            };
        } catch (JacksonException | IllegalArgumentException e) {
            return invalidParams(id, "Invalid params for " + method);
        }
    }

    private static JSONRPCResponse invalidParams(Object id, String message) {
        return JSONRPCResponse.error(id, new JSONRPCResponse.JSONRPCError(ErrorCodes.INVALID_PARAMS, message, null));
    }

    /** An error that belongs to no request. */
    static ByteBuffer error(int code, String message) {
        return ByteBuffer.wrap(Json.toBytes(new JsonObject()
                .put("jsonrpc", "2.0")
                .put("error", new JsonObject().put("code", code).put("message", message))
                .putNullable("id", null)));
    }

    /** Takes delivery of the SDK's request handler. */
    private static final class Transport implements McpStatelessServerTransport {
        private @Nullable McpStatelessServerHandler handler;

        @Override
        public void setMcpHandler(McpStatelessServerHandler handler) {
            this.handler = handler;
        }

        @Override
        public List<String> protocolVersions() {
            return PROTOCOL_VERSIONS;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
