package dev.roomyx.remote;

import dev.roomyx.owner.Order;
import dev.roomyx.owner.OwnerCommand;
import dev.roomyx.owner.OwnerInbox;
import dev.roomyx.owner.OwnerQueue;
import dev.roomyx.owner.Posted;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The inbox of a log that a server serves. The npm package's server has a queue of its own in memory, so commands may
 * wait there or in the file. Where the server cannot be reached, as from a sandbox, the file alone serves.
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
        } catch (UnreachableException e) {
            // What waited in its memory has gone with it.
        }
        return List.copyOf(byId.values());
    }

    @Override
    public void ack(String id) {
        boolean inFile =
                file.pending().stream().anyMatch(command -> command.id().equals(id));
        try {
            (inFile ? file : server).ack(id);
        } catch (UnreachableException e) {
            file.ack(id);
        }
    }
}
