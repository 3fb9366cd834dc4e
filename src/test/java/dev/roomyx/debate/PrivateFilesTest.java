package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.platform.process.FilePermissions;
import dev.roomyx.registry.RoomEntry;
import dev.roomyx.review.ReviewFixture;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.text.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who can read what a room leaves behind, and who can reach its server. */
class PrivateFilesTest extends ReviewFixture {

    private static final String PRIVATE = "my private plan";

    @BeforeEach
    void ignoreAFile() throws Exception {
        box.write(".gitignore", "private.md\n");
        repository.commitAll();
        box.write("private.md", PRIVATE + "\n");
        scriptReview(
                Map.of("design", List.of(finding("Vague", PRIVATE, "low").put("path", "private.md"))),
                turn -> votes(turn, "yes"));
    }

    private static List<Path> openToOthers(Path folder, Predicate<Path> wanted) throws IOException {
        List<Path> open = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.filter(wanted).toList()) {
                if (!FilePermissions.isPrivate(path)) {
                    open.add(path);
                }
            }
        }
        return open;
    }

    private static boolean holdsThePlan(Path file) {
        return !file.endsWith("private.md")
                && Files.isRegularFile(file)
                && !file.toString().contains(".git")
                && Utf8.read(file, 1).contains(PRIVATE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ask Why? --quick --context private.md --log room.jsonl",
                "review private.md --log out/[a]*",
                "review private.md",
                "ask Why? --quick --context private.md"
            })
    void noCopyOfAFileIsStagedOrOpenToOthers(String command) throws Exception {
        Files.createDirectory(box.dir.resolve(".roomyx"));

        box.run(command + " --agent openai:fake");
        repository.git("add -A");

        try (Stream<Path> files = Files.walk(box.dir)) {
            assertThat(files).anyMatch(PrivateFilesTest::holdsThePlan);
        }
        assertThat(openToOthers(box.dir, PrivateFilesTest::holdsThePlan)).isEmpty();
        assertThat(repository.git("diff --cached"))
                .doesNotContain(PRIVATE, box.read(".roomyx/rooms/token").strip());
    }

    @Test
    void aLogsNameHidesNoOtherFileFromGit() throws Exception {
        box.run("review private.md --agent openai:fake --log r").ok();
        box.write("r.py", "print()");

        assertThat(repository.git("status --porcelain")).contains("r.py");
    }

    @Test
    void aBranchThatWouldHaveACopyStagedOrSuppliesTheTokenIsRefused() throws Exception {
        box.write(".gitignore", "private.md\n!*.seats\n");
        box.run("ask Why? --agent openai:fake --context private.md --log room.jsonl")
                .refused("A .gitignore has git stage");

        box.write(".roomyx/rooms/token", "known-to-a-stranger\n");
        repository.commitAll();
        box.run(REVIEW + "src").refused("git tracks", "token");

        assertThat(model.requests).isEmpty();
    }

    @Test
    void everythingInTheHomeFolderIsOwnerOnlyAndSoIsWhatAnEarlierReleaseLeft() throws IOException {
        box.write("../.roomyx/rooms/logs/old.jsonl.material", "{}");

        box.run("review private.md --agent openai:fake").ok();
        box.run("ask Why? --quick --agent openai:fake");

        assertThat(openToOthers(box.home.resolve(".roomyx"), path -> true)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ask Why? --quick", "review private.md"})
    void theServerNeedsTheTokenWhichOurOwnCommandsFind(String command) throws Exception {
        Files.createDirectory(box.dir.resolve(".roomyx"));
        CompletableFuture<Void> checked = new CompletableFuture<>();
        Function<FakeModel.Request, FakeModel.Reply> working = model.script;
        model.script =
                request -> checked.thenApply(nothing -> working.apply(request)).join();
        CompletableFuture<Outcome> run =
                CompletableFuture.supplyAsync(() -> box.run(command + " --agent openai:fake --log r.jsonl"));
        try {
            List<RoomEntry> served = await().atMost(Duration.ofMinutes(1))
                    .until(box.workspace().registry()::entries, entries -> !entries.isEmpty());

            assertThat(RawHttp.post(served.get(0).url(), RawHttp.request("tools/list", "{}"))
                            .status())
                    .isEqualTo(401);
            assertThat(box.run("room steer r.jsonl constraint cheap").ok()).contains("accepted");
        } finally {
            checked.complete(null);
        }
        assertThat(run.join().err()).contains("roomyx client --room " + box.id());
    }
}
