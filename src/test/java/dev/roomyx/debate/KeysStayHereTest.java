package dev.roomyx.debate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.CodeLine;
import dev.roomyx.platform.process.FilePermissions;
import dev.roomyx.review.ReviewFixture;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.ReviewedFile;
import dev.roomyx.review.memory.ReviewRecall;
import dev.roomyx.run.ReviewOpening;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeKeys;
import dev.roomyx.testing.Outcome;
import dev.roomyx.workspace.RoomService;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** No key reaches a model, a result, or any file that roomyx writes. */
class KeysStayHereTest extends ReviewFixture {

    private final String aws = FakeKeys.aws();
    private final String github = FakeKeys.github();
    private final String openAi = FakeKeys.openAi();

    /** Asserts that the secrets are in no request, no output, and no file or file name of a room. */
    private void assertKeptHere(Outcome command, String... secrets) throws IOException {
        assertThat(model.requests)
                .isNotEmpty()
                .allSatisfy(request -> assertThat(request.all()).doesNotContain(secrets));
        assertThat(command.out() + command.err()).doesNotContainIgnoringCase(secrets);
        try (Stream<Path> files = Files.walk(box.home)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(path -> path.toString().matches(".*\\.(jsonl|html).*"))
                    .toList()) {
                assertThat(file + Files.readString(file, StandardCharsets.ISO_8859_1))
                        .doesNotContainIgnoringCase(secrets);
            }
        }
    }

    @Test
    void keysInAddedRemovedAndUnchangedLinesAreMaskedAndOnlyTheAddedOneIsReported() throws Exception {
        box.write("src/Pay.java", "String kept = \"" + github + "\";\nString old = \"" + openAi + "\";\n");
        repository.commitAll();
        box.write(
                "src/Pay.java",
                "String kept = \"" + github + "\";\nint share = total / count;\nlogin(\"" + aws + "\");\n");
        scriptReview(
                Map.of("design", List.of(finding("Division by zero", "total / count", "low"))),
                turn -> votes(turn, "yes"));

        Outcome review = box.run(REVIEW + "--fail-on high");

        assertKeptHere(review, aws, github, openAi);
        assertThat(asked().get(0).prompt()).contains("do not report them: src/Pay.java:3.");
        assertThat(review.code()).isEqualTo(2);
        assertThat(review.out())
                .startsWith("src/Pay.java:3: high: A secret is in the source: AWS access key [#2, confirmed]")
                .contains("2 findings", "src/Pay.java:2: low: Division");
        box.run("room steer r.jsonl veto revoked --target 2").ok();
        box.run(REVIEW + "--fail-on high").ok();
    }

    @Test
    void aPrivateKeyIsMaskedOnBothSidesOfAChangeAndTheCodeAroundItIsRead() throws Exception {
        String before = FakeKeys.pem("RSA PRIVATE KEY", 1_600, new Random(1));
        String after = FakeKeys.pem("RSA PRIVATE KEY", 1_600, new Random(2));
        box.write("deploy.sh", before + "\n");
        repository.commitAll();
        box.write("deploy.sh", after + "\nrm -rf $DIR/\n");

        Outcome review = box.run(REVIEW);

        assertKeptHere(
                review,
                Stream.of(before, after)
                        .flatMap(String::lines)
                        .filter(line -> !line.startsWith("-"))
                        .toArray(String[]::new));
        assertThat(asked()).allMatch(turn -> turn.prompt().contains("+ rm -rf $DIR/"));
        assertThat(review.out()).contains("deploy.sh:2: high: A secret");
    }

    @Test
    void aPrivateKeyThatCodePutsTogetherIsOneFinding() throws IOException {
        box.write(
                "Keys.java",
                FakeKeys.privateKey()
                        .lines()
                        .map(line -> "pem.append(\"" + line + "\");\n")
                        .collect(joining()));

        assertThat(box.run(REVIEW).ok()).containsOnlyOnce("A secret is in the source");
    }

    @Test
    void aKeyInACommittedFileThatNoSeatIsShownIsReportedToo() throws Exception {
        repository.commitAll();
        box.write(".env", "PLAIN=hunter2\nTOKEN=" + github + "\n");
        repository.git("add -A");

        Outcome review = box.run(REVIEW + "--staged --fail-on high");

        assertThat(review.code()).isEqualTo(2);
        assertThat(review.out()).startsWith(".env:2: high: A secret");
        assertThat(box.read("r.jsonl") + box.read("r.html")).doesNotContain(github, "hunter2");
        assertThat(model.requests).isEmpty();
    }

    @Test
    void aFolderOfWholeFilesHasItsKeysReported() throws IOException {
        box.write("src/config.py", "KEY = '" + github + "'\n");

        Outcome review = box.run(REVIEW + "src");

        assertKeptHere(review, github);
        assertThat(review.out()).startsWith("src/config.py:1: high: A secret");
    }

    @Test
    void keysInAQuestionItsContextAFollowUpAndASeatsReplyAreMasked() throws IOException {
        String password = FakeKeys.password();
        box.write("notes.md", "Connect to postgres://app:" + password + "@db.internal/shop\n");
        script(turn -> turn.is("builder", "pitch")
                ? Debater.pitch("Use " + openAi + " with password: hunter2hunter2", null)
                : turn.scoring(90));

        Outcome answer = box.pipe(
                "token " + github,
                "ask --quick --agent openai:fake --context notes.md --context -",
                "Why " + aws + "?");
        Outcome followUp = box.run("ask --continue", "And " + github + "?");

        assertKeptHere(answer, aws, github, openAi, password);
        assertThat(followUp.ok()).doesNotContain(github);
        assertThat(model.requests.get(0).all()).contains("@db.internal/shop");
        assertThat(asked()).anyMatch(turn -> turn.prompt().contains("password: hunter2hunter2"));
    }

    @Test
    void aReviewThatWasStoredWithAKeyGoesOnWithoutItAndBecomesPrivate() throws Exception {
        ReviewedFile file = new ReviewedFile("a.py", "added", List.of(new CodeLine(1, '+', "login('" + github + "')")));
        box.run("room new r.jsonl --roster ann:Ann,bo:Bo --quorum 1 --goal Review")
                .ok();
        new ReviewOpening(new Material("a.py", List.of(file), List.of()), null, ReviewRecall.local(false))
                .writeTo(new RoomService(box.workspace()).open(box.log()));
        Path material = box.dir.resolve("r.jsonl.material");
        Files.setPosixFilePermissions(material, PosixFilePermissions.fromString("rw-r--r--"));

        box.run(REVIEW + "--continue").ok();
        repository.git("add -A");

        assertThat(model.requests)
                .isNotEmpty()
                .noneMatch(request -> request.all().contains(github));
        assertThat(repository.git("diff --cached")).doesNotContain(github);
        assertThat(FilePermissions.isPrivate(material)).isTrue();
    }
}
