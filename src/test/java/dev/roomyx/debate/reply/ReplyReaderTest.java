package dev.roomyx.debate.reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.roomyx.json.Json;
import dev.roomyx.log.Message;
import dev.roomyx.log.Threshold;
import dev.roomyx.log.Vote;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyReaderTest {
    private static final Threshold BAR = new Threshold(60, 80, null);
    private static final ReplyRules SCORE_ONE = MessageRules.forScores(List.of(2L), BAR);
    private static final ReplyRules SCORE_TWO = MessageRules.forScores(List.of(2L, 3L), BAR);
    private static final ReplyRules PITCH = MessageRules.forPitch(List.of());
    private static final String MESSAGE =
            "{\"kind\":\"vote\",\"body\":\"good\",\"in_reply_to\":2,\"score\":90,\"vote\":null}";
    private static final String REPLY = "{\"messages\":[" + MESSAGE + "]}";
    private static final String DRAFT = REPLY.replace("90", "10");

    private static CheckedReply read(ReplyRules rules, String text) {
        return new ReplyReader(rules).read(text);
    }

    static Stream<String> untidyScores() {
        return Stream.of(
                REPLY,
                "Here is my reply:\n" + REPLY,
                "Using the form {messages} [as asked]: " + REPLY + "\nI hope that {this} helps!",
                "```json\n" + REPLY + "\n```",
                "```\n" + REPLY,
                "\uFEFF" + REPLY + "<|im_end|>",
                "<think>Perhaps " + DRAFT + "</think>" + REPLY,
                "Perhaps " + DRAFT + ", or \"not {\n</think>\n\n" + REPLY,
                "[THINK]" + DRAFT + "[/THINK]" + REPLY,
                "<|channel|>analysis<|message|>" + DRAFT + "<|channel|>final<|message|>" + REPLY,
                REPLY + "<think>or rather " + DRAFT + "</think>",
                "A draft: " + DRAFT + " On reflection: " + REPLY,
                REPLY + " The form was {\"messages\": [{\"kind\": \"...\", \"body\": \"...\"}]}",
                REPLY + " To pass I would send {\"messages\": []}",
                REPLY + "\n" + REPLY,
                REPLY + "}",
                REPLY.substring(0, REPLY.length() - 2),
                "[" + MESSAGE + "]",
                "[" + REPLY + "]",
                MESSAGE,
                "{\"messages\":" + MESSAGE + "}",
                "{\"message\":" + MESSAGE + "}",
                "{\"reply\":" + REPLY + "}",
                "{\"scores\":[" + MESSAGE + "]}",
                "{\"name\":\"reply\",\"arguments\":" + Json.compact(REPLY) + "}",
                "{\"messages\":" + Json.compact("[" + MESSAGE + "]") + "}",
                Json.compact(REPLY),
                REPLY.replace('"', '\'').replace("null", "None"),
                REPLY.replaceAll("\"(\\w+)\"", "“$1”"),
                "{messages: [{kind: 'vote', body: 'good', in_reply_to: 2, score: 90, /* fair */},], // done\n}",
                "{\"Messages\":[{\"Type\":\"Score\",\"Reason\":\"good\",\"inReplyTo\":\"#2\",\"Score\":\"90\"}]}",
                REPLY.replace("90", "\"90/100\""),
                REPLY.replace("90", "\"9 out of 10\""),
                REPLY.replace("90", "\"90%\""),
                REPLY.replace(":2", ":2.0"),
                REPLY.replace(":2", ":[2]"),
                REPLY.replace(":2", ":null"),
                REPLY.replace("null", "\"yes\""),
                "{\"body\":\"good\",\"score\":90}");
    }

    @ParameterizedTest
    @MethodSource("untidyScores")
    void aReplyWhoseMeaningIsPlainIsRead(String text) {
        assertThat(read(SCORE_ONE, text))
                .isEqualTo(new CheckedReply(List.of(new SeatMessage(ReplyKind.VOTE, "good", 2L, 90.0, null)), null));
    }

    static Stream<Arguments> unclearScores() {
        return Stream.of(
                arguments(" ", "empty"),
                arguments("I would give it 90.", "no valid JSON"),
                arguments("<think>Perhaps " + REPLY + " but wait", "no valid JSON"),
                arguments("{\"messages\":[]}", "\"in_reply_to\" 2"),
                arguments(SCORE_ONE.schema(SchemaDialect.PORTABLE).toString(), "no valid JSON"),
                arguments(REPLY.replace("90", "900"), "must be from 0 to 100"),
                arguments(REPLY.replace("90", "NaN"), "must be from 0 to 100"),
                arguments(REPLY.replace("90", "\"80-90\""), "must be from 0 to 100"),
                arguments(REPLY.replace("90", "\"9/0\""), "must be from 0 to 100"),
                arguments(REPLY.replace("90", "null"), "must be from 0 to 100"),
                arguments(REPLY.replace(":2", ":1"), "must be one of [2]"),
                arguments(REPLY.replace("\"kind\":\"vote\"", "\"kind\":\"pitch\""), "\"kind\" must be vote"),
                arguments(REPLY + DRAFT, "twice"),
                arguments("x".repeat(1_000_001), "longer than"),
                arguments("[".repeat(500_000) + "{\"a\":'".repeat(50_000), "no valid JSON"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("unclearScores")
    void nothingIsGuessed(String text, String fault) {
        CheckedReply reply = read(SCORE_ONE, text);
        assertThat(reply.messages()).isEmpty();
        assertThat(reply.fault()).contains(fault);
    }

    @Test
    void theValidMessagesOfAFaultyOrCutReplyAreKept() {
        String second = MESSAGE.replace(":2", ":3");
        for (String text : List.of(
                "{\"messages\":[" + MESSAGE + "," + second.replace("90", "900") + "]}",
                "{\"messages\":[" + MESSAGE + "," + second.substring(0, 25))) {
            CheckedReply reply = read(SCORE_TWO, text);
            assertThat(reply.messages()).extracting(SeatMessage::inReplyTo).containsExactly(2L);
            assertThat(reply.fault()).contains("\"in_reply_to\" 3");
        }
    }

    @Test
    void messagesMayComeOneByOne() {
        String second = MESSAGE.replace(":2", ":3");
        for (String text :
                List.of("First: " + MESSAGE + " Second: " + second, REPLY + "\n{\"messages\":[" + second + "]}")) {
            assertThat(read(SCORE_TWO, text).messages())
                    .extracting(SeatMessage::inReplyTo)
                    .containsExactly(2L, 3L);
        }
    }

    @Test
    void aBodyKeepsItsLineBreaksTagsAndJson() {
        String body = "Use {\"messages\": []}\n```\n</think>\t<think>\n```";
        String raw = "{\"messages\":[{\"kind\":\"pitch\",\"body\":\"" + body.replace("\"", "\\\"") + "\"}]}";
        assertThat(read(PITCH, raw).messages()).extracting(SeatMessage::body).containsExactly(body);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"messages\": []}",
                "{\"messages\": null}",
                "[]",
                "```json\n[ ]\n```",
                "Pass.",
                "hm</think> I pass",
                "{\"kind\":\"pass\"}"
            })
    void aPassIsReadInAnyPlainForm(String text) {
        assertThat(read(PITCH, text)).isEqualTo(CheckedReply.PASS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"- [ ] decide", "I cannot pass this up.", "{\"error\": {\"code\": 5}}"})
    void otherTextIsNoPass(String text) {
        assertThat(read(PITCH, text).fault()).isNotNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        "Yes."                   | YES
        true                     | YES
        "REJECT"                 | NO
        "yes, with reservations" | RESERVATIONS
        "no reservations"        |
        "maybe"                  |
        """)
    void aVoteIsReadOnlyWhereItIsPlain(String written, Vote vote) {
        CheckedReply reply = read(MessageRules.forVotes(List.of(2L)), REPLY.replace("null", written));
        assertThat(reply.messages().stream().map(SeatMessage::vote).findFirst().orElse(null))
                .isEqualTo(vote);
    }

    @Test
    void aPitchThatOnlyRepeatsTheSeatsOwnIsAPass() {
        Message own = Message.fromJson(Json.parseObject("{\"seq\":1,\"from\":\"ann\",\"body\":\"Use  Redis\"}"));
        ReplyRules rules = MessageRules.forPitch(List.of(own));
        assertThat(read(rules, "{\"kind\":\"pitch\",\"in_reply_to\":1,\"body\":\"Use Redis\\n\"}"))
                .isEqualTo(CheckedReply.PASS);
        assertThat(read(rules, "{\"kind\":\"pitch\",\"in_reply_to\":2,\"body\":\"Use Kafka\"}")
                        .messages())
                .containsExactly(new SeatMessage(ReplyKind.PITCH, "Use Kafka", null, null, null));
    }
}
