package dev.roomyx.channel;

import dev.roomyx.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * How {@link ChannelHost#createTeam} sets a team up. The components mean what they do in the {@code create} tool.
 *
 * @param leaderRuntime the leader's id in {@code agents[]}
 * @param identity a standing instruction for the leader
 * @param repo where the team works. Without it the team gets an empty folder.
 */
public record TeamPolicy(
        String leaderRuntime,
        @Nullable String identity,
        @Nullable JsonObject repo) {}
