package dev.roomyx.host.agent;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An agent to be added. Its components are those of {@link HostedAgent}. */
public record NewAgent(
        String name,
        AgentRole role,
        String runtime,
        String identity,
        String intent,
        Path directory,
        @Nullable String worktree,
        @Nullable String replySchema) {}
