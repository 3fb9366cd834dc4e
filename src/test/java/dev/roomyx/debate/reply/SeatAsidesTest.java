package dev.roomyx.debate.reply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.Marks;
import dev.roomyx.log.Threshold;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a reply may hold beside the messages that were asked for, and the points of a brief. */
class SeatAsidesTest {
    private static final MessageRules ANSWERS =
            MessageRules.forAnswers(List.of(7L, 8L)).withAsides(List.of(2L), true);

    private static CheckedReply read(ReplyRules rules, String messages) {
        return new ReplyReader(rules).read("{\"messages\": [" + messages.replace('\'', '"') + "]}");
    }

    @Test
    void aSeatThatWithdrawsOwesNoAnswers() {
        CheckedReply reply = read(ANSWERS, "{'kind':'withdraw','in_reply_to':null,'body':'It cannot work.'}");

        assertThat(reply.fault()).isNull();
        assertThat(reply.messages())
                .containsExactly(new SeatMessage(ReplyKind.WITHDRAW, "It cannot work.", 2L, null, null));
    }

    @Test
    void anothersPitchCannotBeWithdrawnAndAScorerCanWithdrawNothing() {
        assertThat(read(ANSWERS, "{'kind':'withdraw','in_reply_to':1,'body':'x'}")
                        .fault())
                .contains("only a pitch of your own");
        ReplyRules scores = MessageRules.forScores(List.of(1L), new Threshold(60, 80, null));
        assertThat(read(scores, "{'kind':'withdraw','in_reply_to':2,'body':'x'}")
                        .messages())
                .isEmpty();
    }

    @Test
    void aQuestionToTheOwnerIsKeptBesideAPitchAndStandsForNoAnswer() {
        String question = "{'kind':'question','in_reply_to':null,'body':'Budget?'}";
        assertThat(read(
                                MessageRules.forPitch(List.of()).withAsides(List.of(), true),
                                question + ",{'kind':'pitch','body':'Redis'}")
                        .messages())
                .extracting(SeatMessage::kind)
                .containsExactly(ReplyKind.PITCH, ReplyKind.QUESTION);
        assertThat(read(ANSWERS, question).fault()).contains("7, and none with 8");
        assertThat(read(ANSWERS.narrowedTo(List.of(7L, 8L)), question).messages())
                .isEmpty();
    }

    @Test
    void aPointThatCitesNoMessageIsDropped() {
        ReplyRules brief = MessageRules.forBrief(1, List.of(1L), 9);
        CheckedReply reply = read(
                brief,
                "{'kind':'Next step','in_reply_to':9,'body':'a'},{'kind':'risk','in_reply_to':10,'body':'b'},{'kind':'reason','in_reply_to':null,'body':'c'}");

        assertThat(reply.fault()).isNull();
        assertThat(reply.messages())
                .containsExactly(new SeatMessage(ReplyKind.NEXT_STEP, "a", 9L, null, null, Marks.about(1)));
    }

    @Test
    void aStrayBackslashIsKeptAndAShareOfOneIsAskedForAgain() {
        assertThat(read(MessageRules.forPitch(List.of()), "{'kind':'pitch','body':'C:\\data \\d+ \\\\ \\u0041'}")
                        .messages()
                        .get(0)
                        .body())
                .isEqualTo("C:\\data \\d+ \\ A");
        assertThat(read(
                                MessageRules.forScores(List.of(1L), new Threshold(60, 80, null)),
                                "{'in_reply_to':1,'score':0.85}")
                        .fault())
                .contains("share of 1");
    }
}
