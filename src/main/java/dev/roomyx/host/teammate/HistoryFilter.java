package dev.roomyx.host.teammate;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.agent.AgentState;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.text.Keyword;
import dev.roomyx.text.Timestamps;
import java.time.Instant;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The arguments that narrow {@code history}. An agent must match all that are given.
 *
 * @param repo part of its directory, repository or branch, in any letter case
 * @param grep part of its name, intent, identity or note, in any letter case
 * @param since a time, or a date, which counts from the start of that day in UTC
 * @param until a time, or a date, which counts to the end of that day in UTC
 */
record HistoryFilter(
        @Nullable String name,
        @Nullable String status,
        @Nullable String runtime,
        @Nullable String repo,
        @Nullable String grep,
        @Nullable String since,
        @Nullable String until) {
    private static final int DATE_LENGTH = "2026-01-02".length();

    /**
     * Reads the arguments once, for testing many agents.
     *
     * @throws RoomyxException if the status or a time cannot be read
     */
    Predicate<HostedAgent> toPredicate() {
        AgentState state = status == null ? null : Keyword.parse(AgentState.values(), status, "status");
        Instant earliest = since == null ? Instant.MIN : parseTime("since", since, "T00:00:00Z");
        Instant latest = until == null ? Instant.MAX : parseTime("until", until, "T23:59:59.999999999Z");
        return agent -> {
            Instant created = Instant.parse(agent.createdAt());
            boolean inPeriod = !created.isBefore(earliest) && !created.isAfter(latest);
            return inPeriod && (state == null || agent.state() == state) && matchesTexts(agent);
        };
    }

    private boolean matchesTexts(HostedAgent agent) {
        String location = agent.directory() + " " + requireNonNullElse(agent.worktree(), "");
        String description = String.join("\n", agent.name(), agent.intent(), agent.identity(), agent.note());
        return (name == null || agent.name().equals(name))
                && (runtime == null || agent.runtime().equals(runtime))
                && (repo == null || containsIgnoringCase(location, repo))
                && (grep == null || containsIgnoringCase(description, grep));
    }

    private static boolean containsIgnoringCase(String text, String part) {
        return text.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
    }

    /** Reads a time, or a date to which {@code timeOfDay} is added. */
    private static Instant parseTime(String argument, String text, String timeOfDay) {
        Instant time = Timestamps.parse(text.length() == DATE_LENGTH ? text + timeOfDay : text);
        if (time == null) {
            throw new RoomyxException(
                    argument + " must be a date or a time, such as 2026-01-02 or 2026-01-02T03:04:05Z.");
        }
        return time;
    }
}
