package dev.roomyx.agent.codex;

import dev.roomyx.agent.Briefing;
import dev.roomyx.json.JsonObject;
import java.util.List;

/** The settings that take Codex's tools, and the user's own instructions, hooks and skills, from a thread that talks or reads. */
final class SeatConfig {
    private static final List<String> TURNED_OFF = List.of(
            "features.multi_agent",
            "features.goals",
            "features.view_image",
            "features.sleep_tool",
            "features.apps",
            "features.plugins",
            "features.hooks",
            "features.memories",
            "agents.enabled",
            "skills.include_instructions");

    private SeatConfig() {}

    /**
     * Returns the settings.
     *
     * @param usersConfig the config that Codex has read
     * @param skills Codex's answer to {@code skills/list}
     */
    static JsonObject settings(Briefing.Access access, JsonObject usersConfig, JsonObject skills) {
        boolean reads = access == Briefing.Access.READ;
        JsonObject config = new JsonObject();
        TURNED_OFF.forEach(setting -> config.put(setting, false));
        return config.put("features.shell_tool", reads)
                .put("web_search", reads ? "live" : "disabled")
                .put("project_doc_max_bytes", 0)
                .put("developer_instructions", "")
                .put("notify", List.of())
                .put("skills.config", disabledSkills(skills))
                .put("mcp_servers", disabledServers(usersConfig));
    }

    /** Codex sends the model any skill that the text mentions as {@code $name}, even one that it has not listed. */
    private static List<JsonObject> disabledSkills(JsonObject skills) {
        return skills.items("data", JsonObject.class).stream()
                .flatMap(folder -> folder.items("skills", JsonObject.class).stream())
                .map(skill -> new JsonObject().put("path", skill.text("path")).put("enabled", false))
                .toList();
    }

    /** The user's own MCP servers could write files, or show a judge who wrote what. */
    private static JsonObject disabledServers(JsonObject usersConfig) {
        JsonObject servers = new JsonObject();
        if (usersConfig.get("mcp_servers") instanceof JsonObject configured) {
            configured.keys().forEach(name -> servers.put(name, new JsonObject().put("enabled", false)));
        }
        return servers;
    }
}
