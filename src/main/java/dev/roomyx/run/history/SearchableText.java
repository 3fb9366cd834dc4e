package dev.roomyx.run.history;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.RoomLog;
import dev.roomyx.log.Roster;
import dev.roomyx.log.Turn;
import dev.roomyx.run.RoomResult;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The words by which a room is found: those of its question, its result, all its options and its follow-ups. Case and accents
 * make no difference. Each word is kept once, so a long log takes little memory.
 */
public final class SearchableText {
    private static final Pattern SPACE = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);

    /** Accents, and the backslashes with which Markdown escapes punctuation. */
    private static final Pattern IGNORED = Pattern.compile("[\\p{M}\\\\]");

    /** The letters and signs that Unicode does not split into a plain letter and an accent. */
    private static final Map<String, String> PLAIN_FORMS =
            Map.of("ø", "o", "ł", "l", "đ", "d", "æ", "ae", "œ", "oe", "ς", "σ", "’", "'");

    private final String words;

    private SearchableText(Set<String> words) {
        this.words = fold(String.join(" ", words));
    }

    /** Reads the words of a room. A log that cannot be read is found by its file's name. */
    public static SearchableText of(RoomLog log) {
        Set<String> words = new HashSet<>();
        Consumer<String> collector = text -> SPACE.splitAsStream(text).forEach(words::add);
        try (LogSnapshot snapshot = log.snapshot()) {
            collector.accept(snapshot.state().goal().statement());
            collector.accept(RoomResult.of(log).markdownWithReasons());
            for (Message message : snapshot.after(0)) {
                if (isSearched(message)) {
                    collector.accept(message.body());
                }
            }
        } catch (RoomyxException unreadable) {
            collector.accept(String.valueOf(log.path().getFileName()));
        }
        return new SearchableText(words);
    }

    private static boolean isSearched(Message message) {
        Turn turn = message.turn();
        return message.is(Kind.PITCH)
                || message.from().equals(Roster.OWNER)
                || (turn != null && !turn.advancesTheDebate());
    }

    /** Returns whether each word of a search is a word of the room, or a part of one. */
    public boolean matches(String search) {
        return SPACE.splitAsStream(fold(search)).allMatch(words::contains);
    }

    private static String fold(String text) {
        // The way through upper case turns ß into ss.
        String folded = IGNORED.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
        for (Map.Entry<String, String> form : PLAIN_FORMS.entrySet()) {
            folded = folded.replace(form.getKey(), form.getValue());
        }
        return folded;
    }
}
