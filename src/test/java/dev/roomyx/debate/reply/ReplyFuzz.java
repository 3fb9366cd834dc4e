package dev.roomyx.debate.reply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.CodeLine;
import dev.roomyx.log.Threshold;
import dev.roomyx.review.format.FindingRules;
import dev.roomyx.review.format.VerificationForm;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.ReviewedFile;
import java.util.List;

/** The reader never throws, and what it lets through keeps the rules of the turn. */
public final class ReplyFuzz {
    private static final Threshold SCALE = new Threshold(60, 80, null);
    private static final List<Long> TARGETS = List.of(1L, 2L);
    private static final Material MATERIAL = new Material(
            "a change",
            List.of(new ReviewedFile("src/A.java", "modified", List.of(new CodeLine(1, CodeLine.ADDED, "int a = 1;")))),
            List.of());

    private ReplyFuzz() {}

    public static List<String> seeds() {
        return List.of(
                "{\"messages\":[{\"kind\":\"pitch\",\"body\":\"Redis\"}]}",
                "<think>{}</think>```json\n{messages:[{kind:'vote',in_reply_to:'#1',score:'8/10',vote:'yes',body:None},]}```",
                "\"{\\\"messages\\\":[{\\\"kind\\\":\\\"challenge\\\",\\\"in_reply_to\\\":2,\\\"body\\\":\\\"Why?\\\"}]}\"",
                "{\"findings\":[{\"file\":\"b/src/A.java:1\",\"line\":1,\"quote\":\"1: + int a\",\"severity\":\"major\",\"body\":\"No\"}]}",
                "I pass.");
    }

    public static void fuzzerTestOneInput(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        assertThat(read(MessageRules.forPitch(List.of()), text)).allMatch(message -> message.kind() == ReplyKind.PITCH);
        assertThat(readReplies(MessageRules.forChallenges(TARGETS), text))
                .allSatisfy(message -> assertThat(message.kind()).isIn(ReplyKind.CHALLENGE, ReplyKind.QUESTION));
        assertThat(readBallots(MessageRules.forScores(TARGETS, SCALE), text))
                .allSatisfy(message -> assertThat(message.score()).isBetween(0.0, SCALE.top()));
        assertThat(readBallots(MessageRules.forVotes(TARGETS), text)).allMatch(message -> message.vote() != null);
        assertThat(readBallots(VerificationForm.rules(TARGETS, TARGETS, true), text))
                .allMatch(message -> message.vote() != null);
        assertThat(read(new FindingRules(MATERIAL, 1, List.of("src/A.java"), List.of(2L)), text))
                .allSatisfy(message -> assertThat(message.kind()).isIn(ReplyKind.FINDING, ReplyKind.DROPPED));
    }

    private static List<SeatMessage> readBallots(ReplyRules rules, String text) {
        List<SeatMessage> ballots = readReplies(rules, text);
        assertThat(ballots).allMatch(message -> message.kind() == ReplyKind.VOTE);
        return ballots;
    }

    private static List<SeatMessage> readReplies(ReplyRules rules, String text) {
        List<SeatMessage> replies = read(rules, text);
        assertThat(replies)
                .allSatisfy(message -> assertThat(message.inReplyTo()).isIn(TARGETS));
        return replies;
    }

    private static List<SeatMessage> read(ReplyRules rules, String text) {
        return new ReplyReader(rules).read(text).messages();
    }
}
