package dev.roomyx.review.memory;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.json.JsonObject;
import dev.roomyx.json.ToJson;
import dev.roomyx.log.CarriedMark;
import dev.roomyx.log.Draft;
import dev.roomyx.log.EarlierFinding;
import dev.roomyx.log.FindingMark;
import dev.roomyx.log.Kind;
import dev.roomyx.log.Marks;
import dev.roomyx.log.ReviewMarks;
import dev.roomyx.log.Roster;
import dev.roomyx.review.result.Finding;
import dev.roomyx.verdict.VerdictText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding as a later review can take it over.
 *
 * @param mark its last known place, with its id and its final severity
 */
public record RememberedFinding(String body, FindingMark mark, CarriedMark outcome) implements ToJson {
    /** Returns what is kept of a finding. */
    public static RememberedFinding of(Finding finding) {
        List<CarriedMark.Ballot> votes = finding.votes().stream()
                .map(vote -> new CarriedMark.Ballot(vote.from(), vote.judgement(), vote.reason()))
                .toList();
        FindingMark mark = finding.main().mark();
        return new RememberedFinding(
                finding.main().body(),
                mark.reportedAs(
                                finding.reports()
                                        .allMatch(report -> report.mark().isRemark()),
                                mark.fix())
                        .settledAs(finding.id(), finding.severity()),
                new CarriedMark(
                        finding.foundBy(),
                        finding.verdict().word(),
                        finding.tally().yes(),
                        finding.tally().no(),
                        votes,
                        finding.dismissal()));
    }

    /** Reads what {@link #toJson} wrote. */
    public static RememberedFinding fromJson(JsonObject json) {
        return new RememberedFinding(
                json.string("body"),
                FindingMark.fromJson(json.object("finding")),
                CarriedMark.fromJson(json.object("carried")));
    }

    public String id() {
        return requireNonNullElse(mark.id(), "");
    }

    public String title() {
        return VerdictText.titleOf(body);
    }

    public boolean isDismissed() {
        return outcome.dismissal() != null;
    }

    boolean isKey() {
        return outcome.foundBy().contains(Finding.KEY_CHECK);
    }

    /** Returns the same finding, dismissed for a reason or with {@code null} restored. */
    public RememberedFinding withDismissal(@Nullable String reason) {
        return new RememberedFinding(body, mark, outcome.withDismissal(reason));
    }

    RememberedFinding at(FindingMark place) {
        return new RememberedFinding(body, place, outcome);
    }

    EarlierFinding asEarlier(boolean isGone) {
        return new EarlierFinding(id(), mark.path(), mark.line(), mark.severity(), title(), isGone);
    }

    /** Returns the message with which a new log takes it over. */
    Draft toDraft() {
        return Draft.of(Roster.DISPATCHER, body)
                .kind(Kind.PITCH)
                .marks(Marks.reviewing(ReviewMarks.carrying(mark, outcome)));
    }

    @Override
    public JsonObject toJson() {
        return new JsonObject().put("body", body).put("finding", mark).put("carried", outcome);
    }
}
