package dev.roomyx.channel.feishu;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Records;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which team gets a group's messages, or a topic's. A team's name is never used again, so a dissolved team's bindings are simply free. */
final class ChatBindings {
    private static final String TEAM = "team_name";

    private final ChannelHost host;
    private final Records records;

    ChatBindings(ChannelHost host) {
        this.host = host;
        this.records = host.records("bindings");
    }

    /** The topic's team, or else the group's. An empty {@code threadId} stands for the whole group. */
    @Nullable
    String teamFor(String chatId, String threadId) {
        String own = boundTo(chatId, threadId);
        return own != null ? own : boundTo(chatId, "");
    }

    private @Nullable String boundTo(String chatId, String threadId) {
        JsonObject binding = records.get(key(chatId, threadId));
        return binding != null && host.hasTeam(binding.string(TEAM)) ? binding.string(TEAM) : null;
    }

    /** Binds for the leader of {@code callerTeam}, or with none for the dispatcher, which may also take a conversation from a team. */
    synchronized JsonObject bind(@Nullable String callerTeam, String chatId, String threadId, String team) {
        if (callerTeam != null && !callerTeam.equals(team)) {
            throw new RoomyxException("You can bind only to your own team, " + callerTeam + ".");
        }
        if (!host.hasTeam(team)) {
            throw new RoomyxException("There is no open team named \"" + team + "\".");
        }
        requireFreeOrOwn(callerTeam, teamFor(chatId, threadId));
        JsonObject binding = new JsonObject()
                .put("chat_id", chatId)
                .put("thread_id", threadId.isEmpty() ? null : threadId)
                .put(TEAM, team);
        records.put(key(chatId, threadId), binding);
        return binding;
    }

    /** Returns whether there was a binding. */
    synchronized boolean unbind(@Nullable String callerTeam, String chatId, String threadId) {
        String holder = boundTo(chatId, threadId);
        requireFreeOrOwn(callerTeam, holder);
        records.remove(key(chatId, threadId));
        return holder != null;
    }

    List<JsonObject> list(@Nullable String callerTeam) {
        return records.all().values().stream()
                .filter(binding -> host.hasTeam(binding.string(TEAM))
                        && (callerTeam == null || callerTeam.equals(binding.string(TEAM))))
                .toList();
    }

    private static void requireFreeOrOwn(@Nullable String callerTeam, @Nullable String holder) {
        if (callerTeam != null && holder != null && !holder.equals(callerTeam)) {
            throw new RoomyxException(
                    "That conversation is bound to another team. Only your dispatcher can change that.");
        }
    }

    private static String key(String chatId, String threadId) {
        return Json.compact(List.of(chatId, threadId));
    }
}
