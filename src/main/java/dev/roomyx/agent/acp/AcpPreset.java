package dev.roomyx.agent.acp;

import dev.roomyx.agent.AgentRuntime;
import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.Resources;
import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An ACP agent that roomyx knows: how to start it, how to keep it from writing when it takes a seat, and how to read
 * its token counts and its errors. The presets are in the resource {@code roomyx/acp-presets.json}.
 *
 * <p>A seat's settings take away the tools that write or run, even if the user's own approve them all. OpenCode and
 * Gemini CLI keep their web search for a seat that may read, which no test covers. Gemini CLI is kept from the user's
 * hooks, extensions and MCP servers because its folder counts as untrusted. Qwen Code is kept from them by its safe
 * mode, and reads a file of roomyx's in place of the system's {@code system-defaults.json}. In the host, Gemini CLI is
 * told to trust its directory, since it would otherwise not connect to the host's tools.
 */
public final class AcpPreset {
    private static final List<AcpPreset> ALL =
            JsonObject.listFrom(Json.parse(Resources.text("acp-presets.json")), AcpPreset::new);

    private final JsonObject json;

    private AcpPreset(JsonObject json) {
        this.json = json;
    }

    /** Returns every preset. */
    public static List<AcpPreset> all() {
        return ALL;
    }

    /** Returns the preset with this ref, or {@code null} if there is none. */
    public static @Nullable AcpPreset find(String ref) {
        return ALL.stream()
                .filter(preset -> preset.ref().equals(ref))
                .findFirst()
                .orElse(null);
    }

    /** Returns the preset of a program's name or path. For an unknown program, that is one which adds nothing. */
    static AcpPreset forProgram(String bin) {
        String name = new File(bin).getName().replaceFirst("\\.(exe|cmd|js)$", "");
        for (AcpPreset preset : ALL) {
            if (preset.program().equals(name)) {
                return preset;
            }
        }
        return new AcpPreset(new JsonObject()
                .put("ref", "acp")
                .put("product", name)
                .put("program", name)
                .put("how_to_get_it", "Install it, or correct \"bin\" in the agent's config.")
                .put("how_to_sign_in", "Run it once by itself to sign in, or put its key in \"extra_env\"."));
    }

    /** Returns the word by which a user names this agent, such as {@code gemini}. */
    public String ref() {
        return json.string("ref");
    }

    /** Returns the name that its makers give it, such as "Gemini CLI". */
    public String product() {
        return json.string("product");
    }

    /** Returns the name of its program on the {@code PATH}. */
    public String program() {
        return json.string("program");
    }

    /** Returns a sentence that says how to install it. */
    public String howToGetIt() {
        return json.string("how_to_get_it");
    }

    /**
     * Returns a runtime for the installed program. It starts nothing.
     *
     * @param model the model to ask for, or {@code null} for the agent's own default
     * @throws RoomyxException if the program is not on the {@code PATH}
     */
    public AgentRuntime runtime(@Nullable String model, Surroundings surroundings) {
        return new AcpProvider().create(new JsonObject().put("bin", program()).put("model", model), surroundings);
    }

    String howToSignIn() {
        return json.string("how_to_sign_in");
    }

    /** Returns how the agent is started with this access. A seat gets the part {@code seat}, and then that of its access. */
    LaunchTemplate launchTemplate(Briefing.Access access) {
        List<String> parts = switch (access) {
            case TALK -> List.of("always", "seat", "talk");
            case READ -> List.of("always", "seat", "read");
            case WORK -> List.of("always", "work");
        };
        return new LaunchTemplate(parts.stream().map(this::part).reduce(new JsonObject(), LaunchTemplate::merge));
    }

    /** Returns a counter for one process of the agent. */
    TokenCounter newTokenCounter() {
        return new TokenCounter(part("tokens"));
    }

    /** Returns the patterns by which the program's own remarks are told from the model's words. */
    RemarkPatterns remarkPatterns() {
        return RemarkPatterns.fromJson(part("remarks"));
    }

    private JsonObject part(String key) {
        return json.has(key) ? json.object(key) : new JsonObject();
    }
}
