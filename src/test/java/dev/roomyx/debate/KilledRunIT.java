package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomyx.log.SidecarFile;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class KilledRunIT extends RunFixture {
    private Programs programs() {
        Programs programs = new Programs(box);
        programs.environment.putAll(box.environment);
        return programs;
    }

    @ParameterizedTest
    @ValueSource(strings = {"pitch", "challenge", "answer", "score", "vote"})
    void aRunKilledInAnyPhaseContinuesAndRepeatsNoTurn(String phase) throws Exception {
        script(turn -> turn.is("cy", phase) ? new FakeModel.Hang() : turn.scoring(90));
        try (Child run = programs().roomyx(RUN)) {
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> asked().stream()
                                            .filter(turn -> turn.phase().equals(phase))
                                            .count()
                                    == 3
                            && turns().stream()
                                            .filter(turn -> turn.contains(phase))
                                            .count()
                                    == (phase.equals("pitch") ? 0 : 2));
            box.run(RUN).refused("running already");
            run.signal("KILL");
        }
        script(turn -> turn.scoring(90));
        assertStopped(box.run(RUN), StopReason.MET);
        assertThat(turns()).hasSize(16).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"KILL", "TERM"})
    void aChildThatIgnoresItsInputDoesNotOutliveTheRunOrItsSuccessor(String signal) throws Exception {
        box.write("bin/claude", "#!/bin/sh\ntrap '' TERM\nexec sleep 300\n")
                .toFile()
                .setExecutable(true);
        Programs programs = programs();
        programs.environment.merge("PATH", box.dir.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
        try (Child run = programs.roomyx(RUN + "--seat cy=claude-code")) {
            await().atMost(Duration.ofSeconds(60)).until(() -> Files.exists(SidecarFile.CHILDREN.of(box.log())));
            ProcessHandle child = run.process().children().findFirst().orElseThrow();
            try {
                Outcome end = run.signal(signal);
                if (signal.equals("KILL")) {
                    assertThat(Programs.isRunning(child)).isTrue();
                    box.run(RUN).ok();
                } else {
                    assertStopped(end, StopReason.OWNER);
                }
                assertThat(Programs.isRunning(child)).isFalse();
                assertThat(SidecarFile.CHILDREN.of(box.log())).doesNotExist();
            } finally {
                child.destroyForcibly();
            }
        }
    }

    @Test
    void aStoredListOfChildrenEndsNoOtherProcessThatNowHasThePid() throws Exception {
        try (Child bystander = programs().start("sleep", "300")) {
            box.newRoom();
            box.write(
                    "r.jsonl.children",
                    box.fixture("v1/room.jsonl.children")
                            .replace("4242", Long.toString(bystander.process().pid())));
            box.run("run r.jsonl --agent openai:fake").ok();
            assertThat(bystander.process().isAlive()).isTrue();
        }
    }
}
