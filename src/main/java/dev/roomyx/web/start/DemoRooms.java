package dev.roomyx.web.start;

import dev.roomyx.platform.files.ScratchFolder;
import dev.roomyx.platform.process.CloseStack;
import dev.roomyx.room.demo.Replay;
import dev.roomyx.workspace.Room;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Replays the sample room for the pages, in a temporary folder that goes with the server. */
@Service
public final class DemoRooms implements AutoCloseable {
    private final RoomService rooms;
    private final CloseStack cleanUp = new CloseStack();
    private @Nullable Room latest;

    DemoRooms(RoomService rooms) {
        this.rooms = rooms;
    }

    /** Starts a replay, unless one is under way, and returns its log. With {@code keep} the log is that new file. */
    public synchronized Path play(@Nullable Path keep) {
        if (latest == null || !latest.log().hasDispatcher()) {
            ScratchFolder folder = new ScratchFolder("roomyx-demo");
            cleanUp.add(folder::close);
            Replay replay = new Replay(
                    rooms.workspace().logs(),
                    keep != null ? keep : folder.path().resolve("demo.jsonl"));
            latest = rooms.open(replay.log().path());
            cleanUp.add(replay.play(latest)::close);
        }
        return latest.log().path();
    }

    @Override
    public void close() {
        cleanUp.close();
    }
}
