package dev.roomyx.run.launch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an agent asks of a room.
 *
 * @param options the only candidates, or none to have the seats propose their own
 * @param context text that every seat gets
 * @param files files and folders of the project that every seat gets
 * @param quick whether to hold only pitches, scores and the brief
 * @param agent the ref of every seat's agent, or {@code null} for the project's default seats
 */
public record Question(
        String text,
        List<String> options,
        @Nullable String context,
        List<String> files,
        boolean quick,
        @Nullable String agent) {}
