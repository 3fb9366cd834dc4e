package dev.roomyx.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.process.DaemonThreads;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.mcp.annotation.McpToolParam;

/** Has the libraries behind a tool call initialize themselves on another core, while a server's context starts on this one. */
public final class Preload {
    private static final AtomicBoolean STARTED = new AtomicBoolean();
    private static final List<String> REQUESTS = List.of("""
        {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}""", """
        {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"echo","arguments":{"number":1}}}""");

    private Preload() {}

    static void start() {
        if (!STARTED.getAndSet(true)) {
            DaemonThreads.start("preload", () -> {
                McpEndpoint endpoint = new McpEndpoint(
                        "preload",
                        new Toolbox(List.of(new Preload()), List.of(), ToolNames.DOTTED, (tool, nanos) -> {}));
                REQUESTS.forEach(request -> endpoint.answer(request.getBytes(UTF_8), ""));
            });
        }
    }

    @McpTool(name = "echo", description = "No server offers this.")
    public CallToolResult echo(@McpToolParam(description = "Any.") long number) {
        return ToolResults.answer(() -> number);
    }
}
