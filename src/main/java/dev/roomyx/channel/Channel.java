package dev.roomyx.channel;

import java.util.List;

/** An open channel of one dispatcher. */
public interface Channel extends AutoCloseable {
    /** Objects with the {@code @McpTool} methods by which agents answer. */
    List<Object> tools();

    @Override
    void close();
}
