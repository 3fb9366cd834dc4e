package dev.roomyx.host.dispatcher;

import dev.roomyx.host.config.AgentConfig;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.host.config.HostConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** Compares two configs. It names what has changed, and never a value, which may be a secret. */
final class ConfigChanges {
    private ConfigChanges() {}

    /** A sentence for each entry that was added, removed or changed. */
    static List<String> between(HostConfig before, HostConfig after) {
        List<String> changes = new ArrayList<>();
        changes.addAll(compare("agent", before.agents(), after.agents(), AgentConfig::isSameAs));
        changes.addAll(compare("dispatcher", before.dispatchers(), after.dispatchers(), DispatcherConfig::isSameAs));
        if (before.maxLiveRuntimes() != after.maxLiveRuntimes()) {
            changes.add("Changed max_live_runtimes.");
        }
        return changes;
    }

    private static <T> List<String> compare(
            String noun, Map<String, T> before, Map<String, T> after, BiPredicate<T, T> same) {
        List<String> changes = new ArrayList<>();
        after.forEach((id, entry) -> {
            T old = before.get(id);
            if (old == null) {
                changes.add("Added the " + noun + " " + id + ".");
            } else if (!same.test(old, entry)) {
                changes.add("Changed the " + noun + " " + id + ".");
            }
        });
        before.keySet().stream()
                .filter(id -> !after.containsKey(id))
                .forEach(id -> changes.add("Removed the " + noun + " " + id + "."));
        return changes;
    }

    /** Whether the entry of {@code agents[]} with this id differs in more than its price. */
    static boolean changesRuntime(HostConfig before, HostConfig after, String id) {
        AgentConfig old = before.agents().get(id);
        AgentConfig now = after.agents().get(id);
        return old == null || now == null || !old.makesSameRuntimeAs(now);
    }
}
