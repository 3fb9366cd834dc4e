package dev.roomyx.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.platform.process.DaemonThreads;
import io.modelcontextprotocol.spec.McpSchema.InitializeRequest;
import io.modelcontextprotocol.spec.McpSchema.InitializeResult;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import java.util.Map;
import org.springframework.ai.mcp.annotation.method.tool.utils.McpJsonSchemaGenerator;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

/**
 * Uses the libraries of an MCP server once, on a thread of its own, while the server is still being built. Their first use
 * is slow, and would otherwise hold up the first answer. Boot does the same for its own libraries.
 */
final class LibraryPreloader {
    private static final String THREAD = "mcp-preload";
    private static final String SAMPLE_REQUEST = """
            {"jsonrpc": "2.0", "id": 0, "method": "initialize", "params":
              {"protocolVersion": "1", "capabilities": {}, "clientInfo": {"name": "sample", "version": "1"}}}""";

    private record SampleArguments(long seq) {}

    private LibraryPreloader() {}

    /** A stdio server generates its schemas at once, so only the messages' JSON can be prepared ahead of it. */
    static void startForStdio() {
        DaemonThreads.start(THREAD, LibraryPreloader::answerSampleRequest);
    }

    static void startForHttp() {
        DaemonThreads.start(THREAD, () -> {
            checkSampleArguments();
            answerSampleRequest();
        });
    }

    private static void answerSampleRequest() {
        JsonRpcFraming.answer(SAMPLE_REQUEST.getBytes(UTF_8), LibraryPreloader::sampleResponse);
    }

    private static String sampleResponse(JsonNode message) {
        JSONRPCRequest request = JsonRpcFraming.MAPPER.treeToValue(message, JSONRPCRequest.class);
        InitializeRequest params = JsonRpcFraming.MAPPER.convertValue(request.params(), InitializeRequest.class);
        ServerCapabilities capabilities = McpServers.capabilities();
        InitializeResult result = InitializeResult.builder(params.protocolVersion(), capabilities, params.clientInfo())
                .build();
        return JsonRpcFraming.MAPPER.writeValueAsString(JSONRPCResponse.result(request.id(), result));
    }

    private static void checkSampleArguments() {
        String schema = McpJsonSchemaGenerator.generateFromClass(SampleArguments.class);
        ToolArgumentReader.read(Map.of("seq", 1), JsonRpcFraming.MAPPER.readValue(schema, new TypeReference<>() {}));
    }
}
