package dev.roomyx.mcp;

import java.time.Duration;

/** Is told how long each tool call took. */
public interface ToolTimer {
    /** For a server that has no meters. */
    ToolTimer NONE = (tool, time) -> {};

    void record(String tool, Duration time);
}
