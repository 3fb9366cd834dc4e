package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeModel;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An answer names the agent and the model of each seat. */
class SeatAgentsTest extends RunFixture {
    private static final String ASK = "ask Which? --quick --log r.jsonl --agent openai:a --seat sceptic=openai:b";

    private List<String> seatsOf(JsonObject answer) {
        return answer.list("seats", seat -> seat.string("id") + "=" + seat.string("model"));
    }

    @Test
    void theTextAndTheDecisionRecordNameThemInOneLine() {
        String line = "Seats: openai:a (Builder, Advocate), openai:b (Sceptic).";

        assertThat(box.run(ASK).ok()).contains(line + "\n");
        assertThat(box.run("room report r.jsonl --format adr").ok()).contains(line);
    }

    @Test
    void theJsonListsEveryAgentThatASeatHasHad() {
        assertThat(box.run(ASK + " --json")
                        .json()
                        .items("seats", JsonObject.class)
                        .get(1))
                .hasToString("{\"id\":\"sceptic\",\"name\":\"Sceptic\",\"agent\":\"openai:b\",\"model\":\"b\"}");

        JsonObject later = box.run("ask Sure? --continue --json --log r.jsonl --seat builder=openai:c")
                .json();

        assertThat(seatsOf(later)).containsExactly("builder=a", "builder=c", "sceptic=b", "advocate=a");
    }

    @Test
    void anAgentThatNeverAnsweredGetsNoCredit() {
        script(turn -> turn.seat().equals("sceptic") ? new FakeModel.Fail(401) : turn.scoring(90));

        box.run(ASK + " --quorum 2");

        assertThat(seatsOf(box.run("room answer r.jsonl --json").json())).containsExactly("builder=a", "advocate=a");
    }
}
