package dev.roomyx.agent.acp;

import dev.roomyx.agent.AgentSetupException;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.ConversationLostException;
import dev.roomyx.agent.JsonRpcException;
import dev.roomyx.agent.JsonRpcPeer;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Resources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** Takes an agent that has just started through ACP's handshake, to a session that is ready for prompts. */
final class SessionOpener {
    private static final int PROTOCOL_VERSION = 1;
    private static final int RESOURCE_NOT_FOUND = -32002;
    private static final int MAX_LISTED_PAGES = 100;
    private static final Pattern NO_SUCH_SESSION =
            Pattern.compile("(?i)session.{0,80}not found|invalid session identifier|no previous sessions");

    private final JsonRpcPeer peer;
    private final String product;
    private final Duration timeout;
    private JsonObject capabilities = new JsonObject();
    private JsonObject session = new JsonObject();
    private String sessionId = "";

    /** Takes the name of the agent for error messages, and how long it may take to answer each request. */
    SessionOpener(JsonRpcPeer peer, String product, Duration timeout) {
        this.peer = peer;
        this.product = product;
        this.timeout = timeout;
    }

    /**
     * Makes or loads the briefing's session in this directory, and returns its id.
     *
     * @throws AgentSetupException if the agent lacks something that the briefing needs
     * @throws ConversationLostException if the agent cannot load the session, and never will
     * @throws RoomyxException if a request fails
     */
    String open(Briefing briefing, Path directory) {
        initialize();
        if (!briefing.mcpServers().isEmpty() && !capability("mcpCapabilities").isTrue("http")) {
            throw new AgentSetupException(product
                    + " cannot use MCP servers over HTTP, which is how it would get its tools. Use another agent.");
        }
        JsonObject params = new JsonObject()
                .put("cwd", directory.toString())
                .put(
                        "mcpServers",
                        briefing.mcpServers().stream()
                                .map(SessionOpener::describe)
                                .toList());
        if (briefing.resumeId() == null) {
            session = peer.call("session/new", params, timeout);
            sessionId = session.nonEmptyString("sessionId");
        } else {
            sessionId = briefing.resumeId();
            session = load(params.put("sessionId", sessionId));
        }
        return sessionId;
    }

    /** The agent is offered neither files nor a terminal, so it cannot ask roomyx to write or run anything for it. */
    private void initialize() {
        JsonObject params = new JsonObject()
                .put("protocolVersion", PROTOCOL_VERSION)
                .put("clientCapabilities", new JsonObject())
                .put("clientInfo", new JsonObject().put("name", "roomyx").put("version", Resources.version()));
        JsonObject agent = peer.call("initialize", params, timeout);
        if (agent.get("protocolVersion") instanceof Number version && version.intValue() != PROTOCOL_VERSION) {
            throw new AgentSetupException(
                    product + " speaks version " + version + " of the Agent Client Protocol, and roomyx speaks version "
                            + PROTOCOL_VERSION + ". Use a release of it that does too.");
        }
        if (agent.get("agentCapabilities") instanceof JsonObject stated) {
            capabilities = stated;
        }
    }

    /** Returns whether the agent has said that a prompt may hold images. */
    boolean takesImages() {
        return capability("promptCapabilities").isTrue("image");
    }

    private JsonObject capability(String group) {
        return capabilities.get(group) instanceof JsonObject members ? members : new JsonObject();
    }

    private static JsonObject describe(Briefing.McpServer server) {
        JsonObject headers = server.headers();
        List<JsonObject> pairs = headers.keys().stream()
                .map(name -> new JsonObject().put("name", name).put("value", headers.get(name)))
                .toList();
        return new JsonObject()
                .put("type", "http")
                .put("name", server.name())
                .put("url", server.url().toString())
                .put("headers", pairs);
    }

    private JsonObject load(JsonObject params) {
        if (!capabilities.isTrue("loadSession")) {
            throw lost(new RoomyxException("It does not offer session/load."));
        }
        try {
            return peer.call("session/load", params, timeout);
        } catch (RoomyxException e) {
            if (e.getCause() instanceof JsonRpcException error
                    && (saysNotFound(error) || isUnlisted(params.string("cwd")))) {
                throw lost(e);
            }
            throw e;
        }
    }

    private ConversationLostException lost(RoomyxException cause) {
        return new ConversationLostException(product + " cannot resume the conversation " + sessionId + ".", cause);
    }

    private static boolean saysNotFound(JsonRpcException error) {
        return error.code() == RESOURCE_NOT_FOUND
                || NO_SUCH_SESSION
                        .matcher(error.getMessage() + " " + error.details())
                        .find();
    }

    /** OpenCode has one error for a missing session and for trouble that passes. Its list of sessions tells them apart. */
    private boolean isUnlisted(String directory) {
        if (!capability("sessionCapabilities").has("list")) {
            return false;
        }
        JsonObject params = new JsonObject().put("cwd", directory);
        for (int pages = 0; pages < MAX_LISTED_PAGES; pages++) {
            JsonObject page = peer.call("session/list", params, timeout);
            if (page.items("sessions", JsonObject.class).stream()
                    .anyMatch(listed -> listed.text("sessionId").equals(sessionId))) {
                return false;
            }
            if (!page.has("nextCursor")) {
                return true;
            }
            params = new JsonObject().put("cwd", directory).put("cursor", page.get("nextCursor"));
        }
        return false;
    }

    /** Puts the open session in one of the agent's modes. */
    void selectMode(String mode) {
        peer.call(
                "session/set_mode", new JsonObject().put("sessionId", sessionId).put("modeId", mode), timeout);
    }

    /**
     * Selects the model of the open session.
     *
     * @throws AgentSetupException if the agent offers no choice of model, or refuses this one
     */
    void selectModel(String model) {
        JsonObject option = session.items("configOptions", JsonObject.class).stream()
                .filter(offered -> offered.text("category").equals("model"))
                .findFirst()
                .orElseThrow(
                        () -> new AgentSetupException(
                                product
                                        + " offers no choice of model over ACP. Leave \"model\" out, and name it in \"extra_args\" or in the agent's own settings."));
        JsonObject params = new JsonObject()
                .put("sessionId", sessionId)
                .put("configId", option.text("id"))
                .put("value", model);
        try {
            peer.call("session/set_config_option", params, timeout);
        } catch (RoomyxException e) {
            if (e.getCause() instanceof JsonRpcException) {
                String current = option.text("currentValue");
                throw new AgentSetupException(product + " does not accept the model " + model
                        + ". Name one in the form of its present one, which is " + current + ".");
            }
            throw e;
        }
    }
}
