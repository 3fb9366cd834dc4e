package dev.roomyx.web.catalog;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.client.HostClient;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.json.JsonObject;
import java.nio.file.Path;
import java.util.List;
import org.springframework.stereotype.Service;

/** Asks the running host for the logs of its rooms, which may lie in other projects. */
@Service
public final class HostedLogs {
    private final HostRoot root;

    public HostedLogs(HostRoot root) {
        this.root = root;
    }

    /** Returns the logs of the rooms that the host's page lists, or none if no host answers. */
    List<Path> list() {
        try {
            return new HostClient(root)
                    .call("rooms", new JsonObject()).items("rooms", JsonObject.class).stream()
                            .map(room -> Path.of(room.string("log")))
                            .toList();
        } catch (RoomyxException noHost) {
            return List.of();
        }
    }
}
