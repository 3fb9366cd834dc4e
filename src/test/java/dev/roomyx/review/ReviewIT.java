package dev.roomyx.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Kind;
import dev.roomyx.testing.AgentClis;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import dev.roomyx.testing.RawHttp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ReviewIT extends ReviewFixture {

    private static final String ODD_PATH = "docs/süß & 数据 #1.md";

    private Programs programs;

    @BeforeEach
    void setUpPrograms() {
        programs = new Programs(box);
        programs.environment.putAll(box.environment);
    }

    /** A shell creates it, because this JVM may run in a locale that cannot spell the name. */
    private void stageFileWithAnOddPath() throws Exception {
        box.write(
                "../create.sh",
                "mkdir docs && printf 'one\\r\\nwrong claim\\r\\n' > '" + ODD_PATH + "' && git add docs");
        programs.start("sh", "../create.sh").finish().ok();
        scriptReview(
                Map.of(
                        "design",
                        List.of(finding("Wrong {0}", "wrong claim", "low").put("path", ODD_PATH), division())),
                turn -> votes(turn, "yes"));
    }

    @Test
    void aPathWithSpacesAndOtherScriptsIsReviewed() throws Exception {
        stageFileWithAnOddPath();

        assertThat(programs.roomyx(REVIEW).finish().ok()).contains(ODD_PATH + ":2: low: Wrong");
    }

    @Test
    void theManualsHookStopsAPushWithAConfirmedFinding() throws Exception {
        Matcher hook = Pattern.compile("(?s)```sh\n(#!/bin/sh\n.*?)```")
                .matcher(Files.readString(Path.of("docs/reviewing.md")));
        assertThat(hook.find()).isTrue();
        repository.git("init -q --bare ../remote.git");
        repository.git("remote add origin ../remote.git");

        assertThat(box.write(
                                ".git/hooks/pre-push",
                                hook.group(1).replace("roomyx review", "roomyx review --agent openai:fake"))
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        programs.environment.merge("PATH", programs.launcher().getParent().toString(), (path, bin) -> bin + ":" + path);
        programs.start("git", "push origin main").finish().ok();
        repository.git("switch -q -c feature");
        repository.commitAll();
        scriptReview(Map.of("correctness", List.of(division())), turn -> votes(turn, "yes"));

        Outcome stopped = programs.start("git", "push origin feature").finish();

        assertThat(stopped.code()).isNotZero();
        assertThat(stopped.out() + stopped.err()).contains("src/Pay.java:2: high: Division by zero");
        programs.roomyx("review --dismiss 2 Intended").finish().ok();
        programs.start("git", "push origin feature").finish().ok();
        programs.start("git", "push origin :feature").finish().ok();
    }

    @Test
    @Tag("interop")
    void microsoftsValidatorAcceptsTheSarif() throws Exception {
        stageFileWithAnOddPath();
        box.write("yarn.lock", "x\n");
        String sarif = programs.roomyx(REVIEW + "--format sarif").finish().ok();

        assertThat(sarif).contains("docs/s%C3%BC%C3%9F%20%26%20", "\"level\": \"error\"", "yarn.lock");
        assertThat(validate(sarif)).doesNotContain(": error ");
        assertThat(validate(sarif.replace("\"startLine\"", "\"line\"")))
                .as("the validator on a broken log")
                .contains(": error ");
    }

    private String validate(String sarif) throws Exception {
        box.write("../review.sarif", sarif);
        programs.environment.put("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        // Its package leaves this to an install script, which npm may be set not to run.
        Path validator = Programs.INTEROP.resolve("node_modules/@microsoft/sarif-multitool-linux/Sarif.Multitool");
        assertThat(validator.toFile().setExecutable(true)).isTrue();
        String report = programs.start(validator.toString(), "validate ../review.sarif")
                .finish()
                .out();
        assertThat(report).contains("Analysis completed");
        return report;
    }

    @Test
    @Tag("interop")
    void claudeCodeAndCodexReviewTogether() throws Exception {
        AgentClis.configure(programs.environment, box, model);
        scriptReview(
                Map.of(
                        "correctness",
                        List.of(division()),
                        "security",
                        List.of(finding("Injection", "+ name", "medium"))),
                turn -> Debater.say(
                        turn.subjects().stream().map(ReviewIT::yesInTheSchema).toList()));

        Outcome review = programs.roomyx("review --log r.jsonl --fail-on high").finish();

        assertThat(review.code()).as("the exit code, with %s", review).isEqualTo(2);
        assertThat(findings()).containsExactly("Division by zero confirmed", "Injection confirmed");
        assertThat(messages())
                .filteredOn(message -> message.is(Kind.PITCH))
                .extracting(message -> message.turn().runtime())
                .containsExactly("claude-code", "codex");
        try (Child server = programs.original("serve r.jsonl --port 0")) {
            assertThat(RawHttp.tool(server.url(), "room.get_transcript", "{'since_seq':0}")
                            .toString())
                    .contains("Division by zero");
        }
    }

    /** Claude Code holds the scripted model to the turn's schema, as it would a real one. */
    private static JsonObject yesInTheSchema(long seq) {
        return new JsonObject()
                .put("kind", "vote")
                .put("in_reply_to", seq)
                .put("body", "It is real.")
                .put("vote", "yes")
                .putNullable("duplicate_of", null);
    }
}
