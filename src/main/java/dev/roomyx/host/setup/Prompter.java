package dev.roomyx.host.setup;

import java.util.List;
import java.util.Map;

/** Someone to ask. */
public interface Prompter {
    /** The answer, or {@code fallback} for an empty one. With an empty fallback, an answer is required. */
    String ask(String question, String fallback);

    /** Like {@link #ask}, without showing what is typed. */
    String askSecret(String question);

    /** One of the keys, each shown with its meaning. The first is the default. */
    String choose(String question, List<Map.Entry<String, String>> choices);

    /** No, unless the answer is yes. */
    boolean confirm(String question);
}
