package dev.roomyx.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    private static final String AGREED = "ann pitch, bo vote 1 88 yes, cy vote 1 82 reservations, ann vote 1 yes";

    private static Verdict verdict(String script) {
        return Verdict.of(Script.state("ann:Ann,bo:Bo,cy:Cy", null), Script.messages(script.replace("AGREED", AGREED)));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        no score                        | ann pitch                                              | unscored
        one score                       | ann pitch, bo vote 1 90                                | unscored
        one, and the other was absent   | ann pitch, bo vote 1 90, cy missed-score 1             | passed
        absent for another candidate    | ann pitch, bo pitch, bo vote 1 90, cy missed-score 2   | unscored unscored
        absent only from the vote       | ann pitch, bo vote 1 90, cy missed-vote 1              | unscored
        absent before a constraint      | ann pitch, cy missed-score 1, owner constraint, bo vote 1 90 | unscored
        absent, but a newcomer is there | ann pitch, bo vote 1 90, cy missed-score 1, owner add  | unscored
        all were absent                 | ann pitch, bo missed-score 1, cy missed-score 1        | unscored
        own score does not count        | ann pitch, bo vote 1 90, ann vote 1 100                | unscored
        nor under the author's name     | Ann pitch, bo vote 1 90, ann vote 1 100                | unscored
        nor a stranger's                | ann pitch, bo vote 1 90, zed vote 1 100                | unscored
        nor one off the scale           | ann pitch, bo vote 1 90, cy vote 1 900                 | unscored
        one judge under two names       | ann pitch, bo vote 1 90, Bo vote 1 90                  | unscored
        below the fail mark             | ann pitch, bo vote 1 59, cy vote 1 60                  | failed
        at the fail mark                | ann pitch, bo vote 1 60, cy vote 1 60                  | borderline
        at the pass mark                | ann pitch, bo vote 1 79.9, cy vote 1 80.1              | passed
        the latest score counts         | AGREED, bo vote 1 10                                   | failed
        a score keeps the earlier vote  | AGREED, bo vote 1 95                                   | agreed
        the latest vote counts          | AGREED, bo vote 1 no                                   | passed
        all back it                     | AGREED                                                 | agreed
        a newcomer raises the quorum    | AGREED, owner add                                      | passed
        an open challenge               | AGREED, bo challenge 1                                 | passed
        answered by the author          | AGREED, bo challenge 1, ann answer 5                   | agreed
        withdrawn by the challenger     | AGREED, bo challenge 1, bo answer 5                    | agreed
        answered by someone else        | AGREED, bo challenge 1, cy answer 5                    | passed
        an answer to the pitch          | AGREED, bo challenge 1, ann answer 1                   | passed
        a question blocks nothing       | AGREED, bo question 1                                  | agreed
        a targeted veto                 | AGREED, owner veto 1                                   | vetoed
        only the owner vetoes           | AGREED, bo veto 1                                      | agreed
        a veto of another pitch         | AGREED, bo pitch, owner veto 5                         | agreed vetoed
        a veto without a target voids   | AGREED, owner veto                                     | unscored
        a constraint voids              | AGREED, owner constraint                               | unscored
        a goal edit voids               | AGREED, owner edit                                     | unscored
        one without a change does not   | AGREED, owner goal_edit                                | agreed
        scores after a constraint       | ann pitch, owner constraint, bo vote 1 90, cy vote 1 90 seen=2 | passed
        a score that had not seen it    | ann pitch, owner constraint, bo vote 1 90, cy vote 1 90 seen=1 | unscored
        a revision supersedes           | AGREED, ann pitch 1                                    | superseded unscored
        a rival's reply does not        | AGREED, bo pitch 1                                     | agreed unscored
        a revision inherits a veto      | ann pitch, owner veto 1, ann pitch 1, ann pitch 3      | vetoed vetoed vetoed
        also a veto that comes later    | ann pitch, ann pitch 1, owner veto 1                   | vetoed vetoed
        """)
    void eachRuleDecidesTheStatus(String rule, String script, String statuses) {
        assertThat(verdict(script).candidates())
                .extracting(candidate -> candidate.status().word())
                .containsExactly(statuses.split(" "));
    }

    @Test
    void theJsonNamesTheWinnerAndWhatCounted() {
        assertThat(Json.compact(verdict(AGREED))).isEqualTo("""
            {"status":"met","winner":1,"candidates":[{"seq":1,"from":"ann","status":"agreed","score":85,"scores":{"bo":88,"cy":82},\
            "votes":{"ann":"yes","bo":"yes","cy":"reservations"},"open_challenges":[],"waiting_for":[]}]}""");
        assertThat(Json.compact(verdict("ann pitch, bo challenge 1, bo vote 1 no")))
                .contains(
                        "\"status\":\"open\",\"winner\":null",
                        "\"open_challenges\":[2],\"waiting_for\":[\"ann\",\"cy\"]");
    }

    @Test
    void theHighestScoreWinsAndTheEarliestOnATie() {
        String rival = "AGREED, bo pitch, ann vote 5 %d yes, cy vote 5 85 yes, bo vote 5 yes";
        assertThat(verdict(rival.formatted(85)).winner().seq()).isEqualTo(1);
        assertThat(verdict(rival.formatted(86)).winner().seq()).isEqualTo(5);
    }

    @Test
    void theScoreIsTheMedianAndAQuorumReplacesUnanimity() {
        Verdict verdict = Verdict.of(
                Script.state("a,b,c,d", 2L),
                Script.messages("a pitch, b vote 1 0 no, c vote 1 81 yes, d vote 1 100 yes"));
        assertThat(verdict.winner().score()).isEqualTo(81);
    }

    @Test
    void oneScoreIsEnoughWhereOnlyOneOtherCouldScore() {
        assertThat(Verdict.of(Script.state("a,b", null), Script.messages("a pitch, b vote 1 90 yes, a vote 1 yes"))
                        .winner())
                .isNotNull();
    }
}
