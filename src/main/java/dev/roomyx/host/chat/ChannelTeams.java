package dev.roomyx.host.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.channel.TeamPolicy;
import dev.roomyx.host.agent.AgentRole;
import dev.roomyx.host.agent.HostedAgent;
import dev.roomyx.host.teammate.SpawnRequest;
import dev.roomyx.host.teammate.TeammateService;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Sha256;
import java.util.Locale;
import org.springframework.stereotype.Service;

/** Creates the teams that channels ask for. A team's name follows from its key, so the same key never makes a second one. */
@Service
public final class ChannelTeams {
    private static final int STEM_CHARS = 30;
    private static final int HASH_CHARS = 10;

    private final TeammateService teammates;

    ChannelTeams(TeammateService teammates) {
        this.teammates = teammates;
    }

    void check(HostedAgent dispatcher, TeamPolicy policy) {
        teammates.check(dispatcher, request("team", "a team", policy));
    }

    String create(HostedAgent dispatcher, String key, String namePrefix, String intent, TeamPolicy policy) {
        String stem = stemOf(namePrefix);
        String name = stem + "-" + Sha256.hex(key.getBytes(UTF_8)).substring(0, HASH_CHARS);
        return teammates
                .spawnOnce(dispatcher, name, request(stem, SafeText.excerpt(intent, 500), policy))
                .name();
    }

    private static String stemOf(String prefix) {
        String dashed = prefix.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String stem = dashed.substring(0, Math.min(dashed.length(), STEM_CHARS)).replaceAll("^-|-$", "");
        return stem.isEmpty() ? "team" : stem;
    }

    private static SpawnRequest request(String prefix, String intent, TeamPolicy policy) {
        return new SpawnRequest(
                AgentRole.LEADER, prefix, policy.leaderRuntime(), policy.identity(), intent, null, policy.repo(), null);
    }
}
