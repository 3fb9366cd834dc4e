package dev.roomyx.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncResourceSpecification;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import io.modelcontextprotocol.spec.McpSchema.ToolAnnotations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import org.springframework.ai.mcp.annotation.provider.resource.SyncStatelessMcpResourceProvider;
import org.springframework.ai.mcp.annotation.provider.tool.SyncStatelessMcpToolProvider;

/** The {@code @McpTool} and {@code @McpResource} methods of some objects, called the way the npm package's are. */
public final class Toolbox {
    private final Map<String, SyncToolSpecification> byUnderscoredName = new TreeMap<>();
    private final List<SyncResourceSpecification> resources;
    private final ToolNames names;
    private final ObjLongConsumer<String> timer;

    /** Gives {@code timer} the name of each tool that was called, and the nanoseconds that it took. */
    public Toolbox(List<Object> tools, List<Object> resources, ToolNames names, ObjLongConsumer<String> timer) {
        for (SyncToolSpecification tool : new SyncStatelessMcpToolProvider(tools).getToolSpecifications()) {
            byUnderscoredName.put(ToolNames.UNDERSCORE.spell(tool.tool().name()), tool);
        }
        this.resources = resources.isEmpty()
                ? List.of()
                : new SyncStatelessMcpResourceProvider(resources).getResourceSpecifications();
        this.names = names;
        this.timer = timer;
    }

    List<SyncToolSpecification> tools() {
        return byUnderscoredName.values().stream()
                .map(spec -> new SyncToolSpecification(respelled(spec.tool()), spec.callHandler()))
                .toList();
    }

    private Tool respelled(Tool tool) {
        ToolAnnotations hints = tool.annotations();
        return Tool.builder(names.spell(tool.name()), tool.inputSchema())
                .description(tool.description())
                .annotations(ToolAnnotations.builder()
                        .readOnlyHint(hints.readOnlyHint())
                        .destructiveHint(hints.destructiveHint())
                        .openWorldHint(hints.openWorldHint())
                        .build())
                .build();
    }

    List<SyncResourceSpecification> resources() {
        return resources;
    }

    /** An unknown tool and bad arguments are failures that a model can read, not protocol errors. */
    CallToolResult call(CallToolRequest request, Object caller) {
        SyncToolSpecification tool = byUnderscoredName.get(ToolNames.UNDERSCORE.spell(request.name()));
        if (tool == null) {
            return ToolResults.failure(ToolResults.BAD_CALL + "Tool " + request.name() + " not found");
        }
        long start = System.nanoTime();
        try {
            return call(tool, requireNonNullElse(request.arguments(), Map.of()), caller);
        } finally {
            timer.accept(tool.tool().name(), System.nanoTime() - start);
        }
    }

    private static CallToolResult call(SyncToolSpecification tool, Map<String, Object> given, Object caller) {
        Map<String, Object> arguments = new HashMap<>(given);
        arguments.values().removeIf(Objects::isNull);
        ValidationResponse check =
                McpJsonDefaults.getSchemaValidator().validate(tool.tool().inputSchema(), arguments);
        if (!check.valid()) {
            return ToolResults.failure(
                    ToolArguments.invalid(check.errorMessage().replaceFirst("^.*?errors: ", ""))
                            .getMessage());
        }
        return tool.callHandler()
                .apply(
                        McpTransportContext.create(Map.of(ToolArguments.CALLER, caller)),
                        CallToolRequest.builder(tool.tool().name())
                                .arguments(arguments)
                                .build());
    }

    /** Whether a tool that takes no arguments succeeds. The call is not timed. */
    public boolean answers(String name) {
        SyncToolSpecification tool = requireNonNull(byUnderscoredName.get(ToolNames.UNDERSCORE.spell(name)));
        return !Boolean.TRUE.equals(call(tool, Map.of(), "").isError());
    }
}
