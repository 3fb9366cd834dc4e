package dev.roomyx.debate.reply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.log.Threshold;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplySchemaTest {
    private static JsonObject messages(JsonObject schema) {
        return schema.object("properties").object("messages");
    }

    @Test
    void aScoreTurnAllowsOnlyItsOwnKindSeqsAndRange() {
        JsonObject messages = messages(MessageRules.forScores(List.of(4L, 2L), new Threshold(6, 8, 10.0))
                .schema(SchemaDialect.PORTABLE));
        assertThat(messages.toString())
                .contains("\"minItems\":2,\"maxItems\":2")
                .doesNotContain("prefixItems", "maxLength");
        assertThat(messages.object("items").object("properties")).hasToString("""
            {"kind":{"type":"string","enum":["vote"]},"in_reply_to":{"type":"integer","enum":[4,2]},\
            "body":{"type":"string","minLength":1},"score":{"type":"number","minimum":0,"maximum":10},"vote":{"type":"null"}}""");
    }

    @Test
    void aGrammarTakesTheCandidatesInOrderAndBoundsEachBody() {
        JsonObject messages = messages(MessageRules.forVotes(List.of(4L, 2L)).schema(SchemaDialect.GRAMMAR));
        assertThat(messages.items("anyOf", JsonObject.class).get(0).items("prefixItems", JsonObject.class))
                .extracting(message ->
                        message.object("properties").object("in_reply_to").get("enum"))
                .containsExactly(List.of(4L), List.of(2L));
        assertThat(messages.toString()).contains("\"maxLength\":900");
    }

    @Test
    void aGrammarListsTheScoresOfASmallScale() {
        assertThat(MessageRules.forScores(List.of(1L), new Threshold(0.6, 0.8, 1.0))
                        .schema(SchemaDialect.GRAMMAR)
                        .toString())
                .contains("\"enum\":[0,0.05,0.1,0.15,", ",0.95,1]");
    }
}
