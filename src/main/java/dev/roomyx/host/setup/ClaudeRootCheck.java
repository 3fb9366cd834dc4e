package dev.roomyx.host.setup;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.agent.Surroundings;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.AgentConfig;
import dev.roomyx.json.JsonObject;
import java.util.Map;
import java.util.function.Supplier;

/** Finds the settings with which Claude Code refuses to start as root: those that bypass its permissions outside a sandbox. */
final class ClaudeRootCheck {
    private static final String MODE_FLAG = "--permission-mode";

    private ClaudeRootCheck() {}

    /**
     * Checks one agent. Those of other providers pass.
     *
     * @param inherited the variables that the agent gets beside its {@code extra_env}
     * @param userId gives the numeric id of the host's user
     * @throws RoomyxException if Claude Code will refuse to start
     */
    static void check(AgentConfig agent, Map<String, String> inherited, Supplier<String> userId) {
        if (!agent.provider().id().equals("builtin:claude-code") || !bypassesPermissions(agent.config())) {
            return;
        }
        Map<String, String> variables = new Surroundings(inherited, process -> {})
                .overlaidBy(agent.config())
                .environment();
        boolean sandboxed = "1".equals(variables.get("IS_SANDBOX"))
                || variables.getOrDefault("CLAUDE_CODE_BUBBLEWRAP", "").matches("(?i)1|true|yes|on");
        if (!sandboxed && userId.get().equals("0")) {
            throw new RoomyxException(
                    "Claude Code refuses bypassPermissions and --dangerously-skip-permissions as root."
                            + " Run the host as another user, or choose another permission_mode.");
        }
    }

    /** The last mode on the command line counts, and {@code permission_mode} comes after {@code extra_args}. */
    private static boolean bypassesPermissions(JsonObject config) {
        String mode = "";
        String previous = "";
        for (String argument : config.strings("extra_args")) {
            if (argument.matches("--(allow-)?dangerously-skip-permissions")) {
                return true;
            }
            if (previous.equals(MODE_FLAG)) {
                mode = argument;
            } else if (argument.startsWith(MODE_FLAG + "=")) {
                mode = argument.substring(MODE_FLAG.length() + 1);
            }
            previous = argument;
        }
        return requireNonNullElse(config.optionalString("permission_mode"), mode)
                .equals("bypassPermissions");
    }
}
