package dev.roomyx.debate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Message;
import org.junit.jupiter.api.Test;

class StopReasonTest {
    private static StopReason recordedIn(String from, String body, String stop) {
        return StopReason.recordedIn(Message.fromJson(new JsonObject()
                .put("seq", 1)
                .put("from", from)
                .put("body", body)
                .put("stop", stop)));
    }

    @Test
    void theKeyDecidesWhateverTheWords() {
        assertThat(recordedIn("dispatcher", "The run stopped (met): no.", "plateau"))
                .isEqualTo(StopReason.PLATEAU);
    }

    @Test
    void anOlderLogHasOnlyTheSentence() {
        assertThat(recordedIn("dispatcher", "The run stopped (no_seats): too many seats are absent.", null))
                .isEqualTo(StopReason.NO_SEATS);
    }

    @Test
    void onlyTheDispatcherEndsARun() {
        assertThat(recordedIn("ann", StopReason.MET.sentence(), "met")).isNull();
    }
}
