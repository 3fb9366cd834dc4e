package dev.roomyx.debate.answer;

import static java.util.Objects.requireNonNull;

import dev.roomyx.log.Kind;
import dev.roomyx.log.LogSnapshot;
import dev.roomyx.log.Message;
import dev.roomyx.log.Roster;
import dev.roomyx.text.SafeMarkdown;
import dev.roomyx.verdict.VerdictText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pitch as it can be read by itself.
 *
 * @param versions the pitch, followed by the earlier pitches that it cannot be understood without, newest first
 * @param amendment the text with its conceded faults put right, which is read in place of the versions, or {@code null}
 */
public record Proposal(
        String title, List<Message> versions, @Nullable Message amendment) {
    /** Ends a title that is taken from an earlier version. */
    private static final String REVISED = " (revised)";

    private static final int MAX_VERSIONS = 10;
    private static final int LONGEST_WHOLE_TITLE = 80;
    private static final Pattern END_OF_A_SENTENCE = Pattern.compile("(?<=[\\p{L}\\p{N})]{2})[.!?](?= \\p{Lu})");
    private static final Pattern PREAMBLE = Pattern.compile(
            "(?i)(?:(?:sure|okay|ok|certainly|here|my)\\b.*|proposal|pitch):|(?:sure|okay|ok|certainly)[.!]|(?:my )?(?:proposal|pitch)");

    /** A revision that is shorter than this share of what it revises is taken to list only the changes. */
    private static final double SHARE_OF_A_WHOLE_REVISION = 0.6;

    private static final String BACK_REFERENCE =
            "(?:as (?:before|above|previously|earlier|pitched|in #?\\d)|same as|like before"
                    + "|(?:my|the) (?:earlier|previous|original|first|last|prior) (?:pitch|proposal|plan|version|idea|design)"
                    + "|unchanged|everything else|the rest (?:stays|stands|remains)|revis(?:ion of|es|ing|ed) (?:my|#|pitch))";
    private static final Pattern REFERS_BACK = Pattern.compile("(?i)\\b" + BACK_REFERENCE);
    private static final Pattern OPENS_BY_REFERRING_BACK = Pattern.compile("(?i)" + BACK_REFERENCE + "|#\\d");

    /** Reads the pitch of a candidate of this log. */
    public static Proposal of(long seq, LogSnapshot log) {
        Message pitch = requireNonNull(log.find(seq));
        List<Message> versions = new ArrayList<>(List.of(pitch));
        Message revised = revisedBy(pitch, log);
        while (revised != null && leansOn(pitch, revised) && versions.size() < MAX_VERSIONS) {
            versions.add(revised);
            pitch = revised;
            revised = revisedBy(pitch, log);
        }
        return new Proposal(titleOf(versions), versions, null);
    }

    /** Returns this proposal as a brief has amended it. An option of the owner's keeps its title. */
    Proposal amendedBy(Message text) {
        return new Proposal(versions.get(0).from().equals(Roster.OWNER) ? title : titleOf(text.body()), versions, text);
    }

    private static @Nullable Message revisedBy(Message pitch, LogSnapshot log) {
        Message parent = pitch.inReplyTo() == null ? null : log.find(pitch.inReplyTo());
        Roster roster = log.state().roster();
        if (parent == null || !parent.is(Kind.PITCH) || parent.seq() >= pitch.seq()) {
            return null;
        }
        return roster.idOf(parent.from()).equals(roster.idOf(pitch.from())) ? parent : null;
    }

    /** It errs on the side of showing too much. Words are matched in English only, and the length in any language. */
    private static boolean leansOn(Message revision, Message earlier) {
        String body = revision.body();
        return body.length() < SHARE_OF_A_WHOLE_REVISION * earlier.body().length()
                || body.contains("#" + earlier.seq())
                || REFERS_BACK.matcher(body).find();
    }

    /** A first line such as "As before, but sharded" names nothing, so the title is then that of the earlier version. */
    private static String titleOf(List<Message> versions) {
        String finalAnswer = versions.get(0).marks().finalAnswer();
        if (finalAnswer != null) {
            return VerdictText.titleOf(finalAnswer);
        }
        String own = titleOf(versions.get(0).body());
        for (Message version : versions) {
            String title = titleOf(version.body());
            if (!OPENS_BY_REFERRING_BACK.matcher(title).lookingAt()) {
                return title.equals(own) ? own : title + REVISED;
            }
        }
        return own;
    }

    /** The whole text: the oldest version, and then each revision under a line that names it. */
    public String text() {
        List<Message> inOrder = oldestFirst();
        StringBuilder text = new StringBuilder(inOrder.get(0).body());
        for (Message revision : inOrder.subList(1, inOrder.size())) {
            text.append("\n\nIt was then revised in #")
                    .append(revision.seq())
                    .append(":\n\n")
                    .append(revision.body());
        }
        return text.toString();
    }

    /** The versions in the order in which they were written, which is the order in which they can be understood, or the amendment alone. */
    public List<Message> oldestFirst() {
        if (amendment != null) {
            return List.of(amendment);
        }
        return versions.stream().sorted(Comparator.comparingLong(Message::seq)).toList();
    }

    /** A pitch's title: the first line that is more than a greeting. Of a long line it is the first sentence. */
    public static String titleOf(String pitch) {
        String title = VerdictText.titleOf(pitch);
        String[] lines = pitch.strip().split("\n", 2);
        if (lines.length == 2 && PREAMBLE.matcher(title).matches()) {
            title = VerdictText.titleOf(lines[1]);
        }
        Matcher end = END_OF_A_SENTENCE.matcher(title);
        return title.length() > LONGEST_WHOLE_TITLE && end.find() ? title.substring(0, end.start()) : title;
    }

    /** Returns a text of this proposal's without its first line, if the title says all that the line does. */
    public String withoutTitle(String text) {
        String[] parts = text.strip().split("\n", 2);
        boolean isOnlyTheTitle = SafeMarkdown.plainText(parts[0]).strip().equals(title.replace(REVISED, ""));
        if (!isOnlyTheTitle || parts[0].startsWith("|")) {
            return text;
        }
        return parts.length == 2 ? parts[1] : "";
    }
}
