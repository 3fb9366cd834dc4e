package dev.roomyx.agent.acp;

import dev.roomyx.agent.Briefing;
import dev.roomyx.agent.SeatIsolation;
import dev.roomyx.agent.Skill;
import dev.roomyx.text.Xml;
import java.util.List;

/**
 * Writes the prompts of one conversation. Each begins with words of roomyx's own, because agents run a prompt that
 * begins with {@code /} as a command, and the text that is relayed comes from other agents and from chats.
 */
final class PromptComposer {
    /** The prompt after a refusal, with which most agents end their turn before the model has answered. */
    static final String GO_ON = "That tool call was refused, and nobody is here to allow it. Do not try it again."
            + " Go on without it, and give your answer.";

    /** An agent summarises a long conversation, which may lose instructions that came in a prompt. */
    private static final int TURNS_BETWEEN_REMINDERS = 10;

    private final String instructions;
    private int completedTurns;

    /** Takes the instructions to put in prompts, which are empty if the agent got them at its start. */
    PromptComposer(String instructions) {
        this.instructions = instructions;
    }

    /** Returns a briefing's instructions, with its skills and its reply schema, for which ACP has no fields. */
    static String instructionsOf(Briefing briefing) {
        StringBuilder text = new StringBuilder(SeatIsolation.instructionsOf(briefing));
        List<Skill> skills = Skill.findIn(briefing.skillRoots());
        if (!skills.isEmpty()) {
            text.append("\n\nYou have these skills. Read a skill's file before you do what it describes.");
            skills.forEach(
                    skill -> text.append("\n- " + skill.name() + " (" + skill.file() + "): " + skill.description()));
        }
        if (briefing.replySchema() != null) {
            text.append("\n\nYour final answer must be only JSON that matches this schema:\n" + briefing.replySchema());
        }
        return text.toString();
    }

    String compose(String relayed) {
        String message = "The next message follows.\n\n" + relayed;
        if (instructions.isBlank() || completedTurns % TURNS_BETWEEN_REMINDERS != 0) {
            return message;
        }
        return "These instructions hold for the whole conversation.\n\n"
                + Xml.element("instructions", "\n" + instructions + "\n") + "\n\n" + message;
    }

    /** Counts a turn. One that did not complete does not count, since the agent may have dropped its prompt. */
    void onTurnCompleted() {
        completedTurns++;
    }
}
