package dev.roomyx.run;

import dev.roomyx.agent.Image;
import dev.roomyx.debate.CallEstimator;
import dev.roomyx.debate.DebateFormat;
import dev.roomyx.debate.DebateState;
import dev.roomyx.debate.ExpectedUsage;
import dev.roomyx.debate.TurnOutlook;
import dev.roomyx.debate.lookup.LookupFormat;
import dev.roomyx.error.RunSetting;
import dev.roomyx.error.SettingFault;
import dev.roomyx.log.Act;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.CommandRef;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Marks;
import dev.roomyx.log.Message;
import dev.roomyx.log.OmittedFile;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.RoomState;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Order;
import dev.roomyx.review.format.ReviewFormat;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.MaterialPart;
import dev.roomyx.review.result.ReviewTracker;
import dev.roomyx.run.context.ContextText;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.Utf8;
import java.util.ArrayList;
import java.util.Base64;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out a run's {@link RunPreview} from its plan and from where its room stands, which need not exist yet.
 *
 * <p>Where an agent's price is not known yet, a bound on the cost is refused if the first call alone would pass it at $1
 * for a million tokens. At a higher price that call can still pass the bound.
 */
final class RunForecast {
    /** The bound that a refusal names is this much above the estimate, since that is rough. */
    private static final double HEADROOM = 1.1;

    private static final double MODEST_DOLLARS_PER_TOKEN = 1e-6;

    private final RunPlan plan;
    private final DebateFormat rules;
    private final DebateState debate;

    private RunForecast(RunPlan plan, DebateFormat rules, RoomState firstState) {
        this.plan = plan;
        this.rules = rules;
        this.debate = new DebateState(firstState, rules.newTrackers());
    }

    /** Starts the forecast for a room that is still to be created. */
    static RunForecast ofNewRoom(RunPlan plan, RoomOpening opening, RoomState state) {
        return new RunForecast(plan, opening.rules(plan.spec().format(), null), state).withOptionsOf(opening);
    }

    /** Starts the forecast for a room that exists. */
    static RunForecast of(RunPlan plan, DebateFormat rules, RoomLog log) {
        try (LogSnapshot snapshot = log.snapshot()) {
            RunForecast forecast = new RunForecast(plan, rules, snapshot.firstState());
            snapshot.after(0).forEach(forecast.debate::add);
            return forecast;
        }
    }

    /** Adds the options that an opening will write, unless the log has begun. */
    RunForecast withOptionsOf(RoomOpening opening) {
        if (debate.lastSeq() == 0) {
            opening.options().forEach(option -> addFromOwner(option, Kind.PITCH, null, Marks.acting(Act.OPTION, null)));
        }
        return this;
    }

    /** Adds the owner's words that are about to be posted. */
    RunForecast withFollowUp(Order say) {
        addFromOwner(say.body(), Kind.STATUS, new CommandRef("expected", CommandKind.SAY), Marks.addressedTo(say.to()));
        return this;
    }

    private void addFromOwner(String body, Kind kind, @Nullable CommandRef command, Marks marks) {
        debate.add(new Message(
                debate.lastSeq() + 1,
                Roster.OWNER,
                body,
                kind.word(),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                command,
                null,
                marks));
    }

    /** Returns the preview of the run, which the caller has asked for with these choices. */
    RunPreview preview(RunChoices choices) {
        CallEstimator estimator = plan.newEstimator(rules);
        estimator.follow(debate);
        TurnOutlook outlook = rules.outlook(debate, plan.limits().rounds());
        RunEstimate estimate = RunEstimate.of(
                plan.allowsLookups() ? outlook.withLookupRounds(LookupFormat.ROUNDS) : outlook, estimator);
        Map<String, String> agentsBySeat = new LinkedHashMap<>();
        Roster roster = debate.room().roster();
        roster.ids().forEach(id -> agentsBySeat.put(id, plan.spec().seats().agentOf(id, roster)));
        SettingFault refusal = null;
        if (!estimate.isEmpty()) {
            SettingFault uncountable = whyCostIsUncountable(agentsBySeat, estimator, choices.bounds());
            refusal = uncountable != null ? uncountable : whyBoundIsTooSmall(outlook, estimator, estimate);
        }
        Material material = rules instanceof ReviewFormat review ? review.material() : null;
        return new RunPreview(
                estimate,
                agentsBySeat,
                plan.spec().seats().context().stream().map(RunForecast::sizeOf).toList(),
                material == null ? List.of() : unreadParts(material),
                material == null ? List.of() : leftOutOf(material),
                plan.allowsLookups(),
                refusal,
                estimate.isLarge() && !plan.limits().boundsSpending() && !choices.allowsLargeRun());
    }

    /** A bound on tokens that is given without one on the cost stands in for that of the config, or of an earlier run. */
    private @Nullable SettingFault whyCostIsUncountable(
            Map<String, String> agentsBySeat, CallEstimator estimator, RunBounds chosen) {
        List<String> unpriced = agentsBySeat.keySet().stream()
                .filter(estimator::isNeverPriced)
                .map(agentsBySeat::get)
                .distinct()
                .toList();
        if (!plan.limits().boundsCost()
                || unpriced.isEmpty()
                || chosen.hasTokensAlone()
                || plan.spec().bounds().hasTokensAlone()) {
            return null;
        }
        return new SettingFault(
                RunSetting.MAX_COST,
                names -> names.of(RunSetting.MAX_COST) + " cannot be kept, because no cost is reported by "
                        + String.join(" or ", unpriced) + ". Give such an agent a \"price\" in its config, or use "
                        + names.of(RunSetting.MAX_TOKENS) + " instead.");
    }

    private @Nullable SettingFault whyBoundIsTooSmall(
            TurnOutlook outlook, CallEstimator estimator, RunEstimate estimate) {
        TurnOutlook.Way cheapest = outlook.ways().get(outlook.ways().size() - 1);
        ExpectedUsage least = estimator.expect(cheapest.turns()).plus(estimator.expect(cheapest.reserve()));
        Map<RunSetting, String> needed = new EnumMap<>(RunSetting.class);
        if (least.tokens() > plan.limits().tokens()) {
            needed.put(RunSetting.MAX_TOKENS, withHeadroom((double) least.tokens()));
        }
        if (least.knownCostUsd() > plan.limits().costUsd()) {
            needed.put(RunSetting.MAX_COST, withHeadroom(least.knownCostUsd()));
        }
        double firstCall = cheapest.turns().isEmpty()
                ? 0
                : estimator.expect(cheapest.turns().subList(0, 1)).tokens() * MODEST_DOLLARS_PER_TOKEN;
        if (needed.isEmpty()
                && least.hasUnknownCost()
                && firstCall > plan.limits().costUsd()) {
            return new SettingFault(
                    RunSetting.MAX_COST,
                    names -> "The first call alone would pass " + names.of(RunSetting.MAX_COST)
                            + " even at $1 for a million tokens, and only its reply would tell the price. Give"
                            + " the agents a \"price\" in their config, or a higher bound.");
        }
        if (needed.isEmpty()) {
            return null;
        }
        return new SettingFault(
                needed.keySet().iterator().next(),
                names -> "The bound is too small for the first step and what finishes it, which need "
                        + needed.entrySet().stream()
                                .map(bound -> names.withValue(bound.getKey(), bound.getValue()))
                                .collect(Collectors.joining(" and "))
                        + ". The whole run takes " + estimate.expected().describe() + ".");
    }

    private static String withHeadroom(double amount) {
        return Numbers.roundedUp(amount * HEADROOM).toPlainString();
    }

    private static RunPreview.SentText sizeOf(ContextText text) {
        Image image = text.image();
        return new RunPreview.SentText(
                text.name(),
                image == null ? Utf8.length(text.text()) : Base64.getDecoder().decode(image.base64()).length);
    }

    private List<RunPreview.Part> unreadParts(Material material) {
        List<RunPreview.Part> unread = new ArrayList<>();
        for (int number = 1; number <= material.parts().size(); number++) {
            MaterialPart part = material.parts().get(number - 1);
            if (!debate.tracker(ReviewTracker.class)
                    .readersOf(number)
                    .containsAll(debate.room().roster().ids())) {
                unread.add(new RunPreview.Part(number, Utf8.length(part.render()), part.paths()));
            }
        }
        return unread;
    }

    private static List<OmittedFile> leftOutOf(Material material) {
        Stream<OmittedFile> unchanged = material.basis().unchanged().stream()
                .map(path -> OmittedFile.harmless(path, "the last review has read it"));
        return Stream.concat(material.leftOut().stream(), unchanged).toList();
    }
}
