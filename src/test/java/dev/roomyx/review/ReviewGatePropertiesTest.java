package dev.roomyx.review;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.Debater;
import dev.roomyx.testing.FakeModel;
import dev.roomyx.testing.Outcome;
import dev.roomyx.verdict.VerdictText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Under any mix of failed, cut and odd replies, a gate passes only if two seats have read every changed line, and no finding of its
 * severity was lost. The test keeps its own record of what each seat was shown and said, and does not read the log.
 */
class ReviewGatePropertiesTest extends ReviewFixture {

    private static final int REVIEWS = 40;
    private static final int ROWS = 40;
    private static final Pattern ROW = Pattern.compile("row(\\d+)\\(\\);");

    /** The seats of one review. Each draws its replies from a sequence of its own, so that a seed gives the same review again. */
    private static final class Seats {
        private final long seed;
        private final Map<String, Random> randoms = new ConcurrentHashMap<>();
        private final Map<String, Set<String>> readersByRow = new ConcurrentHashMap<>();
        private final Set<String> severeTitles = ConcurrentHashMap.newKeySet();

        Seats(long seed) {
            this.seed = seed;
        }

        FakeModel.Reply reply(Debater turn) {
            Random random = randoms.computeIfAbsent(
                    turn.seat(), seat -> new Random(Objects.hash(seed, seat) * 0x9E3779B97F4A7C15L));
            if (random.nextInt(10) == 0) {
                return new FakeModel.Fail(
                        random.nextBoolean() ? 400 : 413, "This model's maximum context length is 2048 tokens.");
            }
            if (random.nextInt(12) == 0) {
                return new FakeModel.Verbatim(
                        200, Map.of(), "{\"choices\": [{\"finish_reason\": \"content_filter\", \"message\": {}}]}");
            }
            return turn.phase().equals("find") ? find(turn, random) : verify(turn, random);
        }

        private FakeModel.Reply find(Debater turn, Random random) {
            List<String> rows = ROW.matcher(
                            turn.prompt().substring(0, turn.prompt().lastIndexOf("</file>")))
                    .results()
                    .map(MatchResult::group)
                    .toList();
            List<JsonObject> findings = new ArrayList<>();
            for (int count = random.nextInt(3); count > 0; count--) {
                String row = rows.get(random.nextInt(rows.size()));
                String quote = List.of(row, row, row.replace("()", "(...)"), "elsewhere();")
                        .get(random.nextInt(4));
                findings.add(
                        finding("Fault " + random.nextInt(1_000_000), quote, random.nextInt(4) == 0 ? "high" : "low"));
            }
            int kind = random.nextInt(10);
            if (kind == 0) {
                return new FakeModel.Say(List.of("{}", "", "pass", "I cannot.", "{\"messages\": null}")
                        .get(random.nextInt(5)));
            }
            findings.stream()
                    .filter(finding -> finding.string("severity").equals("high"))
                    .forEach(finding -> severeTitles.add(VerdictText.titleOf(finding.string("body"))));
            String whole = new JsonObject().put("messages", findings).toString();
            if (kind <= 2) {
                String cut = whole.substring(0, whole.length() - 2);
                return kind == 1 ? cutOff(cut) : new FakeModel.Say(cut);
            }
            rows.forEach(row -> readersByRow
                    .computeIfAbsent(row, key -> ConcurrentHashMap.newKeySet())
                    .add(turn.seat()));
            return new FakeModel.Say(whole);
        }

        /** Says yes to whatever is severe, so that a gate can pass such a finding only by losing it. */
        private static FakeModel.Reply verify(Debater turn, Random random) {
            if (random.nextInt(5) == 0) {
                return random.nextBoolean() ? new FakeModel.Say("{}") : cutOff("{\"messages\": [");
            }
            return turn.each("vote", vote -> {
                boolean isSevere = Pattern.compile(
                                "<message seq=\"" + vote.get("in_reply_to") + "\"[^>]*severity=\"high\"")
                        .matcher(turn.prompt())
                        .find();
                Long duplicate = random.nextBoolean()
                        ? turn.shown().get(random.nextInt(turn.shown().size()))
                        : null;
                return vote.put("vote", isSevere || random.nextBoolean() ? "yes" : "no")
                        .put("duplicate_of", duplicate);
            });
        }
    }

    @Test
    void aGateThatPassesHasHadTwoReadersOfEveryLineAndHasLostNoSevereFinding() throws IOException {
        box.write(
                "src/Pay.java",
                IntStream.range(0, ROWS)
                        .mapToObj(row -> "row" + row + "(); // " + "note ".repeat(20) + "\n")
                        .collect(joining()));
        Set<Integer> exitCodes = new HashSet<>();

        for (int seed = 0; seed < REVIEWS; seed++) {
            Seats seats = new Seats(seed);
            script(seats::reply);
            Outcome gate = box.run("review --agent openai:fake --fail-on high --fresh");

            exitCodes.add(gate.code());
            assertThat(gate.out())
                    .as("the result of seed %d, with %s", seed, gate)
                    .isNotEmpty();
            if (gate.code() == 0) {
                assertThat(seats.readersByRow)
                        .as("the readers of seed %d", seed)
                        .hasSize(ROWS)
                        .allSatisfy((row, readers) -> assertThat(readers).hasSizeGreaterThan(1));
                assertThat(seats.severeTitles)
                        .as("the severe findings of seed %d, which passed with %s", seed, gate)
                        .isEmpty();
            }
        }

        assertThat(exitCodes).containsExactlyInAnyOrder(0, 1, 2);
    }
}
