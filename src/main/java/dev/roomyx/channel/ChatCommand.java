package dev.roomyx.channel;

import dev.roomyx.text.Keyword;
import org.jspecify.annotations.Nullable;

/** The commands that the host answers itself, on any channel, when one is the whole text of a person's message. */
public enum ChatCommand implements Keyword {
    /** Ends the agent's turn. */
    STOP,
    /** Gives the agent a new conversation. */
    NEW,
    /** Tells what the agent and those under it are doing. */
    STATUS,
    /** Tells what the dispatcher and its agents have used today. */
    USAGE,

    /** Puts the question that follows it to a room, whose answer goes to the chat. */
    ASK,
    /** Lists these commands. */
    HELP;

    /** Returns the command as a person types it, such as {@code /stop}. */
    public String text() {
        return "/" + word();
    }

    /** Returns the command that is exactly this text, or {@link #ASK} with its question, or {@code null} if there is none. */
    public static @Nullable ChatCommand find(String text) {
        for (ChatCommand command : values()) {
            if (command.text().equals(text)) {
                return command;
            }
        }
        return text.matches("(?s)/ask\\s.*") ? ASK : null;
    }
}
