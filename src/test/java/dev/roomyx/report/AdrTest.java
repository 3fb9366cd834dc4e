package dev.roomyx.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdrTest {
    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
        box.run(
                        "room new r.jsonl --roster ann:Ann,bo:Bo,cy:Cy --goal",
                        "Which queue?\n\n- It is for billing.\n- We are four.")
                .ok();
        box.say("ann", "Postgres.\nA jobs table.", "--kind pitch");
        box.say("ann", "Redis\nWe run it already.", "--kind pitch");
    }

    private void judge(int pitch, int score) {
        box.say("ann", "Mine.", "--in-reply-to " + pitch + " --vote yes");
        box.say("bo", "Sound.", "--in-reply-to " + pitch + " --vote yes --score " + score);
        box.say("cy", "It will do.", "--in-reply-to " + pitch + " --vote yes --score " + score);
    }

    private void steer(String command, String... words) {
        String id = box.run("room steer r.jsonl " + command, words).json().string("id");
        box.run("room ack r.jsonl --record", id).ok();
    }

    private String adr() {
        String adr = box.run("room report r.jsonl --format adr").ok();
        assertThat(adr).doesNotContainPattern("#\\d").doesNotContain("\n\n\n", "the status");
        return adr;
    }

    @Test
    void anAgreedRoomKeepsTheLinesOfItsQuestionAndSaysWhyAnOptionLost() {
        judge(1, 90);
        judge(2, 85);

        assertThat(adr())
                .containsSubsequence(
                        "status: accepted",
                        "# Postgres\n",
                        "Which queue?\n\n- It is for billing.\n- We are four.\n",
                        "Chosen option: \"Postgres\", because the participants agreed on it. It scored 90, which meets the pass"
                                + " mark of 80. All 3 participants backed it.",
                        "### Redis\n\nWe run it already.",
                        "It was backed too, but the chosen option scored higher.",
                        "Ann, Bo and Cy took part.");
    }

    @Test
    void theOwnersRulingsAreTheOwners() {
        judge(1, 90);
        judge(2, 85);
        steer("accept --target 2");
        assertThat(adr()).contains("The participants backed it, but the owner chose otherwise.");

        steer("veto --target 1", "We are leaving it.");
        assertThat(adr())
                .contains("The owner ruled it out. The reason given was: We are leaving it.")
                .doesNotContain("scored it lowest");
    }

    @Test
    void whatIsNotDecidedIsOnlyProposed() {
        assertThat(adr())
                .contains("status: proposed", "# Which queue?\n", "No option has been chosen. The options have not");

        judge(1, 70);
        judge(2, 50);
        assertThat(adr())
                .contains("Proposed option: \"Postgres\"", "short of the pass mark", "below the fail mark of 60")
                .doesNotContain("Chosen option");

        steer("constraint", "It runs on one machine.");
        assertThat(adr())
                .containsSubsequence(
                        "## Decision Drivers\n\n* It runs on one machine.",
                        "No option has been chosen.",
                        "It had scored 70, but that score is void.");
    }
}
