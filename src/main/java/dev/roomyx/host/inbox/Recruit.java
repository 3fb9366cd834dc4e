package dev.roomyx.host.inbox;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** An agent to be added. Its components are those of {@link Agent}. */
public record Recruit(
        String name,
        Role role,
        String runtime,
        String identity,
        String intent,
        Path directory,
        @Nullable String worktree,
        @Nullable String replySchema) {}
