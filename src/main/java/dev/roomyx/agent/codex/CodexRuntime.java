package dev.roomyx.agent.codex;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.AgentEvent;
import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.CliVersionCheck;
import dev.roomyx.agent.CommitAccess;
import dev.roomyx.agent.Conversation;
import dev.roomyx.agent.ConversationLostException;
import dev.roomyx.agent.JsonProcess;
import dev.roomyx.agent.JsonRpcPeer;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.agent.TurnResult;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Resources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts one app-server for each conversation, since skills are set by process and a crash should end only one. */
record CodexRuntime(
        List<String> command,
        CliVersionCheck version,
        @Nullable String model,
        @Nullable String approvalPolicy,
        String sandbox,
        Duration startTimeout,
        Surroundings surroundings)
        implements AgentRuntime {

    /** The settings that are turned off for an agent that may only talk or read. */
    private static final List<String> WORK_FEATURES = List.of(
            "features.multi_agent",
            "features.goals",
            "features.view_image",
            "features.sleep_tool",
            "features.apps",
            "features.plugins",
            "agents.enabled",
            "skills.include_instructions");

    @Override
    public String name() {
        return "codex";
    }

    @Override
    public Set<Capability> capabilities() {
        return EnumSet.allOf(Capability.class);
    }

    @Override
    public Conversation open(Briefing briefing, Consumer<AgentEvent> listener) {
        version.requireSupportFor(briefing);
        JsonRpcPeer server = JsonRpcPeer.withoutVersion(new JsonProcess(command, briefing.directory(), surroundings));
        CodexConversation conversation = new CodexConversation(server, briefing, surroundings::redact, listener);
        try {
            initialize(server, briefing);
            conversation.setThreadId(openThread(server, briefing));
            return conversation;
        } catch (RoomyxException e) {
            conversation.close();
            String message = "Codex did not start: " + surroundings.redact(e.getMessage());
            if (CodexFailures.problemIn(message) == TurnResult.Problem.CONVERSATION_LOST) {
                throw new ConversationLostException(message, e);
            }
            throw new RoomyxException(message, e);
        }
    }

    private void initialize(JsonRpcPeer server, Briefing briefing) {
        JsonObject client = new JsonObject().put("name", "roomyx").put("version", Resources.version());
        // Only the experimental API can end the commands that an interrupted turn leaves running.
        JsonObject capabilities = new JsonObject().put("experimentalApi", briefing.access() == Briefing.Access.WORK);
        server.call(
                "initialize",
                new JsonObject().put("clientInfo", client).put("capabilities", capabilities),
                startTimeout);
        server.sendNotification("initialized", null);
        if (!briefing.skillRoots().isEmpty()) {
            List<String> roots =
                    briefing.skillRoots().stream().map(Path::toString).toList();
            server.call("skills/extraRoots/set", new JsonObject().put("extraRoots", roots), startTimeout);
        }
    }

    private String openThread(JsonRpcPeer server, Briefing briefing) {
        String method = briefing.resumeId() != null ? "thread/resume" : "thread/start";
        JsonObject params = threadParams(briefing).put("config", threadConfig(briefing, server));
        return server.call(method, params, startTimeout).object("thread").string("id");
    }

    private JsonObject threadParams(Briefing briefing) {
        JsonObject params =
                new JsonObject().put("cwd", briefing.directory().toString()).put("model", model);
        if (briefing.access() == Briefing.Access.WORK) {
            params.put(
                            "approvalPolicy",
                            requireNonNullElse(approvalPolicy, briefing.asksPermission() ? "on-request" : "never"))
                    // A sandbox mode would take precedence over the profile.
                    .put("sandbox", commitAccess(briefing) == null ? sandbox : null)
                    .put("developerInstructions", briefing.instructions());
        } else {
            params.put("approvalPolicy", "never")
                    .put("sandbox", "read-only")
                    .put("baseInstructions", briefing.instructions());
        }
        if (briefing.resumeId() != null) {
            return params.put("threadId", briefing.resumeId()).put("excludeTurns", true);
        }
        return params.put("ephemeral", !briefing.resumable());
    }

    /** Returns the settings that override the user's own Codex config for this thread. */
    private JsonObject threadConfig(Briefing briefing, JsonRpcPeer server) {
        JsonObject config = new JsonObject();
        JsonObject servers = new JsonObject();
        if (briefing.access() != Briefing.Access.WORK) {
            boolean reads = briefing.access() == Briefing.Access.READ;
            WORK_FEATURES.forEach(feature -> config.put(feature, false));
            config.put("features.shell_tool", reads)
                    .put("web_search", reads ? "live" : "disabled")
                    .put("project_doc_max_bytes", 0);
            // The user's own MCP servers could write files, or show a judge who wrote what.
            if (usersConfig(briefing, server).get("mcp_servers") instanceof JsonObject configured) {
                configured.keys().forEach(name -> servers.put(name, new JsonObject().put("enabled", false)));
            }
        }
        for (Briefing.McpServer mcp : briefing.mcpServers()) {
            servers.put(
                    mcp.name(),
                    new JsonObject()
                            .put("url", mcp.url().toString())
                            .put("http_headers", mcp.headers())
                            .put("required", true)
                            .put("default_tools_approval_mode", "approve"));
        }
        CommitAccess repository = commitAccess(briefing);
        if (repository != null) {
            config.putAll(CommitProfile.settings(repository, usersConfig(briefing, server)));
        }
        return config.put("mcp_servers", servers);
    }

    /** Only {@code workspace-write} needs more: the other modes allow either no commit or everything. */
    private @Nullable CommitAccess commitAccess(Briefing briefing) {
        return sandbox.equals("workspace-write") ? briefing.commitAccess() : null;
    }

    private JsonObject usersConfig(Briefing briefing, JsonRpcPeer server) {
        JsonObject params = new JsonObject().put("cwd", briefing.directory().toString());
        return server.call("config/read", params, startTimeout).object("config");
    }

    @Override
    public String examine() {
        return version.describeForHost();
    }
}
