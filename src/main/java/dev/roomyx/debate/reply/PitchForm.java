package dev.roomyx.debate.reply;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The form of a pitch.
 *
 * @param ownBodies the texts of the seat's earlier pitches
 */
record PitchForm(List<String> ownBodies) implements MessageForm {
    private static final Pattern WHITESPACE = Pattern.compile("\\s+");

    @Override
    public SeatMessage check(MessageChecker message) {
        return message.asText();
    }

    @Override
    public boolean isRepeat(String body) {
        return ownBodies.stream().map(PitchForm::respaced).anyMatch(respaced(body)::equals);
    }

    private static String respaced(String text) {
        return WHITESPACE.matcher(text.strip()).replaceAll(" ");
    }
}
