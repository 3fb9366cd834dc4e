package dev.roomyx.eval;

import static java.util.Objects.requireNonNull;

import dev.roomyx.debate.prompt.PromptTemplates;
import dev.roomyx.eval.suite.EvalCase;
import dev.roomyx.platform.process.DaemonThreads;
import dev.roomyx.platform.process.Futures;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Takes those steps of a case that have no reply yet: each agent alone and with its self-check, the room, and the judge. */
final class CaseRunner {

    private final EvalPanel panel;
    private final PlainCaller agents;
    private final RoomCaller room;
    private final EvalBudget budget;

    CaseRunner(EvalPanel panel, PlainCaller agents, RoomCaller room, EvalBudget budget) {
        this.panel = panel;
        this.agents = agents;
        this.room = room;
        this.budget = budget;
    }

    void run(EvalCase each, CaseRecord record) {
        String prompt = each.plainPrompt();
        forEach(
                panel.singleArms().stream().filter(SoloBaseline::isChecked).toList(),
                arm -> askAndCheck(arm, prompt, record));
        boolean isCut = panel.singleArms().stream()
                .anyMatch(arm -> record.get(arm.step()).status() == CaseAttempt.Status.OPEN);
        if (!isCut && !record.get(CaseRecord.ROOM).isAnswered()) {
            room.ask(each, record);
        }
        if (each.expected() == null) {
            forEach(panel.singleArms(), arm -> judge(arm, prompt, record));
        }
    }

    /** Waits for all the arms even if one fails, so that no reply is lost. */
    private void forEach(List<SoloBaseline> arms, Consumer<SoloBaseline> work) {
        if (budget.isMeasuring()) {
            arms.forEach(work);
            return;
        }
        Futures.join(CompletableFuture.allOf(arms.stream()
                .map(arm -> CompletableFuture.runAsync(
                        () -> work.accept(arm), task -> DaemonThreads.start("eval-call", task)))
                .toArray(CompletableFuture<?>[]::new)));
    }

    private void askAndCheck(SoloBaseline checked, String prompt, CaseRecord record) {
        String alone = checked.alone().step();
        take(alone, List.of(), checked.ref(), () -> prompt, record);
        Supplier<String> check =
                () -> prompt + "\n\nYou have replied:\n\n" + record.get(alone).text() + "\n\n"
                        + PromptTemplates.text("eval-self-check").strip();
        take(checked.step(), List.of(alone), checked.ref(), check, record);
    }

    private void judge(SoloBaseline arm, String question, CaseRecord record) {
        for (boolean isRoomFirst : List.of(true, false)) {
            List<String> shown =
                    isRoomFirst ? List.of(CaseRecord.ROOM, arm.step()) : List.of(arm.step(), CaseRecord.ROOM);
            Supplier<String> prompt = () -> PromptTemplates.fill(
                    "eval-judge",
                    Map.of(
                            "question",
                            question,
                            "first",
                            record.get(shown.get(0)).text(),
                            "second",
                            record.get(shown.get(1)).text()));
            String step = panel.judgementStep(arm, isRoomFirst);
            take(step, shown, requireNonNull(panel.judge()), prompt, record);
            CaseAttempt judgement = record.get(step);
            if (judgement.isAnswered() && Preference.in(judgement.answer()) == null) {
                record.put(
                        step,
                        new CaseAttempt(
                                CaseAttempt.Status.FAILED,
                                "The judge's reply did not end with A, B or tie.",
                                "",
                                judgement.usage()));
            }
        }
    }

    /** Takes a step that needs the replies of earlier ones. It fails with them, and stays open while they are. */
    private void take(String step, List<String> needed, String ref, Supplier<String> prompt, CaseRecord record) {
        if (record.get(step).isAnswered()) {
            return;
        }
        Optional<CaseAttempt> missing = needed.stream()
                .map(record::get)
                .filter(attempt -> !attempt.isAnswered())
                .findFirst();
        if (missing.isEmpty()) {
            agents.ask(ref, prompt.get(), record, step);
        } else {
            CaseAttempt.Status status = missing.get().status() == CaseAttempt.Status.OPEN
                    ? CaseAttempt.Status.OPEN
                    : CaseAttempt.Status.FAILED;
            record.put(
                    step,
                    new CaseAttempt(
                            status, missing.get().text(), "", record.get(step).usage()));
        }
    }
}
