package dev.roomyx.debate.prompt;

import static java.util.stream.Collectors.joining;

import dev.roomyx.log.Person;
import dev.roomyx.log.Roster;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Hides who is who from a seat that scores blind. A name that is also part of the subject, as when a seat called Postgres
 * argues for Postgres, must stay readable, so only {@code @} mentions of it are hidden.
 */
public final class NameMasker {
    private static final String MASK = "[a participant]";

    /** A character of a word in a script that puts spaces between words. In the other scripts a name can stand anywhere. */
    private static final String WORD_CHARACTER = "[[\\p{L}\\p{N}\\p{M}_]&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}"
            + "\\p{IsHangul}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}]]";

    private static final Pattern IS_WORD_CHARACTER = Pattern.compile(WORD_CHARACTER);
    private static final int IGNORE_CASE = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;

    private final Pattern mentions;
    private final Pattern names;

    /**
     * Prepares the masks for a roster.
     *
     * @param subjectTexts the goal, the owner's words and the pitches. A name that one of them uses is not masked.
     */
    public NameMasker(Roster roster, List<String> subjectTexts) {
        List<String> handles = new ArrayList<>();
        Set<String> spellings = new HashSet<>();
        for (Person person : roster.people()) {
            handles.add("@" + person.id());
            handles.add("@" + person.name());
            spellings.addAll(spellingsOf(person));
        }
        handles.remove("@");
        this.mentions = anyOf(handles, IGNORE_CASE);

        Pattern anyName = anyOf(spellings, IGNORE_CASE);
        Set<String> inSubject = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String text : subjectTexts) {
            anyName.matcher(maskMentions(text)).results().forEach(name -> inSubject.add(name.group()));
        }
        spellings.removeIf(inSubject::contains);
        this.names = anyOf(spellings, 0);
    }

    /** For a pitch, whose words are what is being judged. */
    public String maskMentions(String text) {
        return mentions.matcher(text).replaceAll(MASK);
    }

    /** For a challenge, a question or an answer. */
    public String maskNames(String text) {
        return names.matcher(maskMentions(text)).replaceAll(MASK);
    }

    /** A name in lower case is left out unless it is written so, because "advocate" or "will" may be an ordinary word. */
    private static List<String> spellingsOf(Person person) {
        String name = person.name().strip();
        List<String> spellings = new ArrayList<>(List.of(name, name.toUpperCase(Locale.ROOT), capitalised(name)));
        for (String word : name.split("\\s+", -1)) {
            if (word.equalsIgnoreCase(person.id())) {
                spellings.add(word);
            }
        }
        spellings.removeIf(spelling ->
                spelling.isEmpty() || IS_WORD_CHARACTER.matcher(spelling).matches());
        return spellings;
    }

    private static String capitalised(String name) {
        int firstEnd = name.isEmpty() ? 0 : name.offsetByCodePoints(0, 1);
        return name.substring(0, firstEnd).toUpperCase(Locale.ROOT) + name.substring(firstEnd);
    }

    /** Matches any of the words where it is not part of a longer word, the longest first. */
    private static Pattern anyOf(Collection<String> words, int flags) {
        if (words.isEmpty()) {
            return Pattern.compile("(?!)");
        }
        String alternatives = words.stream()
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|"));
        String notInsideAWord = "(?:(?<!" + WORD_CHARACTER + ")|(?![@" + WORD_CHARACTER + "]))";
        return Pattern.compile(notInsideAWord + "(?:" + alternatives + ")" + notInsideAWord, flags);
    }
}
