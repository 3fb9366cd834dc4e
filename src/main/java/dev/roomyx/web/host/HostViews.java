package dev.roomyx.web.host;

import dev.roomyx.report.Markup;
import dev.roomyx.text.SafeText;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The results of the operator's tools, as far as the pages show them. Jackson binds them by the names in snake case. */
final class HostViews {
    private HostViews() {}

    /** An agent. Only a dispatcher has {@code agents}, which are all those under it, and the lists that follow. */
    record Agent(
            String name,
            String dispatcher,
            @Nullable String owner,
            String role,
            String status,
            String agentRuntime,
            String intent,
            @Nullable String note,
            @Nullable String activity,
            @Nullable String summary,
            long pending,
            @Nullable List<Agent> agents,
            @Nullable List<Channel> channels,
            @Nullable List<ParkedInput> parked,
            @Nullable List<Workflow> workflows) {

        String doing() {
            return summary != null ? summary : status;
        }

        String tone() {
            if (status.equals("degraded")) {
                return "bad";
            }
            return Map.of("busy", "live", "waiting", "mixed").getOrDefault(String.valueOf(activity), "plain");
        }
    }

    record Channel(String id, @Nullable String problem) {}

    record ParkedInput(long id, String agent, String error) {}

    record Workflow(String runId, String name, String owner) {}

    record Approval(
            String id,
            String dispatcher,
            String agent,
            String directory,
            String tool,
            String detail,
            String expiresAt) {}

    record CronJob(
            String id,
            String owner,
            String cron,
            String tz,
            @Nullable String title,
            String prompt,
            boolean enabled,
            @Nullable String nextRun) {
        String what() {
            return SafeText.excerpt(title != null ? title : prompt, 160);
        }
    }

    record Usage(
            String day,
            String agent,
            long turns,
            long inputTokens,
            long outputTokens,
            @Nullable Double costUsd) {
        String cost() {
            return costUsd == null ? "unknown" : String.format(Locale.ROOT, "$%.4f", costUsd);
        }
    }

    record Activity(long id, String kind, String text, String detail, String at) {
        String verb() {
            return Map.of("input", "told", "message", "said", "tool", "ran").getOrDefault(kind, "note");
        }

        boolean isTool() {
            return kind.equals("tool");
        }
    }

    record ChatLine(long id, boolean fromPerson, String text) {
        /** A notice of the host's may hold a command that waits for approval, which Markdown would alter. */
        boolean isVerbatim() {
            return fromPerson || text.startsWith("roomyx: ");
        }

        String html() {
            return Markup.HTML.render(text);
        }
    }

    /** An agent with those that it owns. */
    record Branch(Agent agent, List<Branch> children) {
        static Branch of(Agent root, List<Agent> all) {
            return new Branch(
                    root,
                    all.stream()
                            .filter(agent -> root.name().equals(agent.owner()))
                            .map(agent -> of(agent, all))
                            .toList());
        }
    }
}
