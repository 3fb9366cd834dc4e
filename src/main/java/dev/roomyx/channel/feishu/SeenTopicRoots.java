package dev.roomyx.channel.feishu;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Records;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Stores which agent has been given the first message of which topic. Feishu names that message, the root, as the
 * parent of every later one in the topic, and an agent needs it only once.
 *
 * <p>In every method, {@code team} is the team whose leader is meant, or {@code null} for the dispatcher.
 */
final class SeenTopicRoots {
    private static final String TEAM = "team_name";
    private static final String SEEN_AT = "seen_at";

    private final Records records;
    private final Clock clock;

    SeenTopicRoots(ChannelHost host) {
        this.records = host.records("topic roots");
        this.clock = host.clock();
    }

    boolean contains(@Nullable String team, String rootId) {
        return records.get(key(team, rootId)) != null;
    }

    void add(@Nullable String team, String rootId) {
        records.put(key(team, rootId), new JsonObject().put(TEAM, team).put(SEEN_AT, clock.millis()));
    }

    /** Forgets all that one agent has seen, because it starts a new conversation. */
    void forget(@Nullable String team) {
        removeIf(seen -> seen.text(TEAM).equals(requireNonNullElse(team, "")));
    }

    /** Forgets the roots that were given before this time, so that they are quoted again with their attachments. */
    void forgetBefore(Instant time) {
        removeIf(seen -> seen.integer(SEEN_AT, 0) < time.toEpochMilli());
    }

    private void removeIf(Predicate<JsonObject> test) {
        records.all().forEach((key, seen) -> {
            if (test.test(seen)) {
                records.remove(key);
            }
        });
    }

    private static String key(@Nullable String team, String rootId) {
        return Json.compact(List.of(requireNonNullElse(team, ""), rootId));
    }
}
