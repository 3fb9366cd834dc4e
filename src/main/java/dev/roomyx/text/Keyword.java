package dev.roomyx.text;

import dev.roomyx.error.RoomyxException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An enum whose constants are written in lower case, in files and on the command line. */
public interface Keyword {

    /** Implemented by every enum. */
    String name();

    /** Returns the constant's name in lower case, such as {@code goal_edit}. */
    default String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The constant for a word in any letter case, or {@code null}. */
    static <K extends Keyword> @Nullable K find(K[] constants, String word) {
        for (K constant : constants) {
            if (constant.name().equalsIgnoreCase(word)) {
                return constant;
            }
        }
        return null;
    }

    /** The constant for a word in any letter case. An error calls the word a {@code noun} and lists the choices. */
    static <K extends Keyword> K parse(K[] constants, String word, String noun) {
        K constant = find(constants, word);
        if (constant == null) {
            List<String> words = Arrays.stream(constants).map(Keyword::word).toList();
            throw new RoomyxException("Unknown " + noun + " \"" + word + "\". Use one of: " + String.join(", ", words)
                    + "." + DidYouMean.suggestion(word, words));
        }
        return constant;
    }
}
