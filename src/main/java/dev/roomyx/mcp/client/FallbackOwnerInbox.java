package dev.roomyx.mcp.client;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The owner commands of a served room. It uses the server, and falls back to the queue file if the server cannot be
 * reached, as happens from a sandbox. The npm package's server keeps its own queue in memory, so {@link #pending}
 * merges both.
 */
public final class FallbackOwnerInbox implements OwnerInbox {
    private final OwnerQueue file;
    private final OwnerInbox server;

    public FallbackOwnerInbox(OwnerQueue file, OwnerInbox server) {
        this.file = file;
        this.server = server;
    }

    @Override
    public Posted post(Order order) {
        try {
            return server.post(order);
        } catch (UnreachableException e) {
            return file.post(order);
        }
    }

    @Override
    public List<OwnerCommand> pending() {
        Map<String, OwnerCommand> byId = new LinkedHashMap<>();
        file.pending().forEach(command -> byId.put(command.id(), command));
        try {
            server.pending().forEach(command -> byId.put(command.id(), command));
        } catch (RoomyxException e) {
            // The server is gone, or has hung up because its run is ending. The file's commands are then all there are.
            if (!(e.getCause() instanceof IOException)) {
                throw e;
            }
        }
        return List.copyOf(byId.values());
    }

    @Override
    public void ack(String id) {
        boolean inFile =
                file.pending().stream().anyMatch(command -> command.id().equals(id));
        if (inFile) {
            file.ack(id);
            return;
        }
        try {
            server.ack(id);
        } catch (UnreachableException e) {
            file.ack(id);
        }
    }
}
