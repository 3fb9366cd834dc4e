package dev.roomyx.debate.reply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.log.CodeLine;
import dev.roomyx.log.Threshold;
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
    private static final List<ReplyRules> TURNS = List.of(
            ReplyRules.forPitch(List.of()),
            ReplyRules.forChallenges(TARGETS),
            ReplyRules.forScores(TARGETS, SCALE),
            ReplyRules.forVotes(TARGETS),
            ReplyRules.forFindings(MATERIAL, List.of("src/A.java")),
            ReplyRules.forVerification(TARGETS, TARGETS));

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
        for (ReplyRules rules : TURNS) {
            for (SeatMessage message : new ReplyReader(rules).read(text).messages()) {
                if (message.kind() != ReplyKind.DROPPED) {
                    assertThat(message.kind()).isIn(rules.kinds());
                }
                if (!rules.targets().isEmpty()) {
                    assertThat(message.inReplyTo()).isIn(TARGETS);
                }
                if (rules.scale() != null) {
                    assertThat(message.score()).isBetween(0.0, SCALE.top());
                }
                if (rules.needsVote()) {
                    assertThat(message.vote()).isNotNull();
                }
            }
        }
    }
}
