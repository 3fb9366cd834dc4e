package dev.roomyx.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.log.SidecarFile;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.query.RoomStatus;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegistryServiceTest {
    private static final long DEAD_PID = 4_000_000_000L;
    private static final long OWN_PID = ProcessHandle.current().pid();

    private final Map<String, String> answers = new HashMap<>();
    private Sandbox box;
    private RegistryService registry;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.newRoom();
        registry = new RegistryService(
                ProjectLayout.in(box.dir).registry(),
                box.workspace().logs(),
                entry -> answers.containsKey(entry.id())
                        ? new RoomStatus(box.room().state(), answers.get(entry.id()), false, null, List.of())
                        : null,
                box.clock);
    }

    private RoomEntry entry(String id, long pid) {
        return new RoomEntry(id, 0, box.log().toString(), pid, "2026-01-01T00:00:00.000Z");
    }

    private void store(RoomEntry... entries) throws IOException {
        box.write(
                ".roomyx/rooms/registry.json",
                Json.pretty(new JsonObject().put("schemaVersion", 1).put("rooms", List.of(entries))));
    }

    @Test
    void pruningKeepsTheLiveAndTheSilentAndClosesTheGone() throws IOException {
        store(entry("silent", OWN_PID), entry("dead", DEAD_PID), entry("live", OWN_PID), entry("other-log", OWN_PID));
        answers.put("live", box.log().toString());
        answers.put("other-log", "/elsewhere.jsonl");
        assertThat(registry.prune())
                .extracting(room -> room.entry().id(), Sighting::isConfirmed)
                .containsExactly(tuple("live", true), tuple("silent", false));
        assertThat(registry.entries()).extracting(RoomEntry::id).containsExactly("silent", "live");
        assertThat(registry.history().rooms())
                .extracting(ClosedRoom::id, ClosedRoom::goal)
                .containsExactly(tuple("dead", "Pick a queue"), tuple("other-log", "Pick a queue"));
    }

    @Test
    void aServerWhosePidCannotBeSeenIsKnownByItsLock() throws IOException {
        store(entry("sandboxed", DEAD_PID));
        try (OsLock lock = OsLock.tryAcquire(SidecarFile.SERVE.of(box.log()), Duration.ZERO)) {
            assertThat(registry.prune()).hasSize(1);
        }
        assertThat(registry.prune()).isEmpty();
    }

    @Test
    void appendingNeverPrunes() throws IOException {
        store(entry("dead", DEAD_PID));
        assertThat(box.run("room append r.jsonl --from ann --body x").err()).isEmpty();
        assertThat(registry.entries()).hasSize(1);
    }

    @Test
    void aRoomIsClosedOnceAndListedAsTheNpmPackageListsIt() throws IOException {
        box.write(".roomyx/rooms/history.jsonl", "torn");
        RoomEntry entry = registry.register(box.log(), 1);
        registry.close(entry);
        registry.close(entry);
        assertThat(entry.id()).matches("r-[0-9a-z]{6}");
        assertThat(box.run("rooms history").ok())
                .isEqualTo(entry.id() + "  closed=2026-01-02 03:04  messages=0  participants=3  Pick a queue\n    "
                        + box.log() + "\nSkipped 1 unreadable line of the history.\n");
        assertThat(box.run("rooms history --json").jsonList()).hasSize(1);
        assertThat(box.read(".roomyx/rooms/registry.json")).isEqualTo("{\n  \"schemaVersion\": 1,\n  \"rooms\": []\n}");
    }

    @Test
    void anUnreadableRegistryIsNamedAndNeverOverwritten() throws IOException {
        box.write(".roomyx/rooms/registry.json", "{oops");
        for (String command :
                List.of("rooms list", "serve r.jsonl --port 0", "room append r.jsonl --from ann --body x")) {
            box.run(command).refused("registry.json is unreadable");
        }
        assertThat(box.read(".roomyx/rooms/registry.json")).isEqualTo("{oops");
    }

    @Test
    void theProjectIsFoundInAParentButNeverInTheHomeDirectory() throws IOException {
        Path deep = Files.createDirectories(box.dir.resolve("a/b"));
        Files.createDirectory(box.home.resolve(".roomyx"));
        assertThat(ProjectLayout.find(deep, box.home)).isEqualTo(ProjectLayout.in(deep));
        box.write(".roomyx/config.json", "\uFEFF{\"defaultPort\": 5000}\r\n");
        assertThat(ProjectLayout.find(deep, box.home).defaultPort()).isEqualTo(5000);
    }
}
