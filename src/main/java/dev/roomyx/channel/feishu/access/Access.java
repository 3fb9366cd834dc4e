package dev.roomyx.channel.feishu.access;

import static java.util.stream.Collectors.joining;

import dev.roomyx.json.InvalidJsonException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.storage.JsonFile;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The rules of an {@code access.json}. */
public record Access(
        DirectPolicy direct,
        GroupPolicy group,
        Set<String> allowChats,
        boolean requireMention,
        Set<String> allowUsers) {
    /** Who is heard in a direct chat. */
    public enum DirectPolicy {
        DISABLED,
        ALL,
        ALLOWLIST,
        PAIRING
    }

    /** Who is heard in a group that is not in {@code allow_chats}. */
    public enum GroupPolicy {
        BLOCK,
        ALLOWLIST,
        FOLLOW_USER
    }

    static Access fromJson(JsonObject json) {
        JsonObject group = JsonFile.requireVersion(json, "version", 3).object("group");
        if (!(group.get("require_mention") instanceof Boolean requireMention)) {
            throw new InvalidJsonException("\"require_mention\" must be true or false");
        }
        return new Access(
                choice(json, "dm_policy", DirectPolicy.values()),
                choice(group, "policy", GroupPolicy.values()),
                new LinkedHashSet<>(group.strings("allow_chats")),
                requireMention,
                new LinkedHashSet<>(json.strings("allow_users")));
    }

    private static <E extends Enum<E>> E choice(JsonObject json, String key, E[] choices) {
        return Stream.of(choices)
                .filter(choice -> word(choice).equals(json.get(key)))
                .findFirst()
                .orElseThrow(() -> new InvalidJsonException("\"" + key + "\" must be one of "
                        + Stream.of(choices).map(Access::word).collect(joining(", "))));
    }

    /** A policy as the file spells it. */
    public static String word(Enum<?> policy) {
        return policy.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
