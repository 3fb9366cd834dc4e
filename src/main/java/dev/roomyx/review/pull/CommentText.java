package dev.roomyx.review.pull;

import static java.util.stream.Collectors.joining;

import dev.roomyx.log.FindingMark;
import dev.roomyx.report.Markup;
import dev.roomyx.review.result.Finding;
import dev.roomyx.review.result.FindingStatus;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Words findings for a pull request. Bots read the raw text of a comment, so a model's words stand in a quotation, where no line starts
 * with them, and a zero-width space follows each sign that would mention someone, name an issue or give a command.
 */
final class CommentText {
    static final String OWN_START = "<!-- roomyx:";

    private static final String FIXED = "**Fixed in ";
    private static final Pattern ACTIVE_SIGN =
            Pattern.compile("@|#(?=\\d)|(?<![\\w/:.<*])/(?=\\p{Alpha})|(?<=<!)(?=--)");
    private static final Pattern MENTION = Pattern.compile("@[\\w-]+");
    private static final Pattern COMMAND_LINE = Pattern.compile("(?m)^\\s*+/\\p{Alpha}|<!--\\s*+roomyx");

    /** Annotations that no bot answers to. GitHub itself notifies nobody of what stands in code. */
    private static final Pattern ANNOTATION = Pattern.compile(
            "@(?:Override|Nullable|NonNull|Deprecated|Test|param|returns?|throws|link|code|property|staticmethod|classmethod)");

    private CommentText() {}

    /** Returns the comment on a finding's lines. {@code suggests} says whether it covers all of them on a site that takes suggestions. */
    static String inline(Finding finding, boolean suggests) {
        return markerOf(finding.id()) + "\n" + describe(finding, "", suggests);
    }

    /** Returns a finding as the review's own body has it. */
    static String inBody(Finding finding) {
        return describe(finding, " at " + line(finding.main().mark().location()), false);
    }

    private static String describe(Finding finding, String place, boolean suggests) {
        String kind = finding.status() == FindingStatus.CONFIRMED ? "" : ", disputed";
        List<String> blocks = new ArrayList<>();
        blocks.add("**" + line(finding.main().title()) + "** ("
                + finding.severity().word() + kind + ")" + place);
        blocks.add(quote(Markup.MARKDOWN.render(finding.main().explanation())));
        FindingMark mark = finding.main().mark();
        if (mark.fix() != null) {
            blocks.add(fixOf(mark.fix(), mark.quote(), suggests));
        }
        blocks.add("<sub>To dismiss it, someone with write access comments `/roomyx dismiss " + finding.id()
                + "` and the reason.</sub>");
        blocks.removeIf(String::isEmpty);
        return String.join("\n\n", blocks);
    }

    /** A suggestion is committed as it stands, so one that cannot stand unchanged is only shown. */
    private static String fixOf(String fix, String quote, boolean suggests) {
        Set<String> known =
                MENTION.matcher(quote).results().map(MatchResult::group).collect(Collectors.toSet());
        boolean isHarmless = !COMMAND_LINE.matcher(fix).find()
                && SafeText.block(fix).equals(fix)
                && MENTION.matcher(fix)
                        .results()
                        .map(MatchResult::group)
                        .allMatch(word -> ANNOTATION.matcher(word).matches()
                                || (known.contains(word) && Character.isUpperCase(word.charAt(1))));
        String block = Markup.MARKDOWN.codeBlock(fix);
        return suggests && isHarmless
                ? block.replaceFirst("\n", "suggestion\n")
                : quote("In place of the quoted lines:\n\n" + block);
    }

    /** Only the fix may be a suggestion, so a block that the model has called one is plain code. */
    private static String quote(String markdown) {
        return inert(markdown)
                .replaceAll("(?i)(```|~~~)\\h*+suggestion", "$1")
                .lines()
                .map(line -> ("> " + line).stripTrailing())
                .collect(joining("\n"));
    }

    /** Returns any text as one line of Markdown that does nothing. */
    static String line(String text) {
        return inert(Markup.MARKDOWN.escape(text));
    }

    private static String inert(String text) {
        return ACTIVE_SIGN.matcher(text).replaceAll("$0\u200B");
    }

    private static String markerOf(String id) {
        return OWN_START + "finding " + id + " -->";
    }

    /** Returns the body with a first line that calls it fixed, or {@code null} if it is not this finding's, or has that line. */
    static @Nullable String markedAsFixed(String body, String id, String commit) {
        if (!body.startsWith(markerOf(id))) {
            return null;
        }
        String rest = body.substring(markerOf(id).length()).stripLeading();
        return rest.startsWith(FIXED + commit) ? null : markerOf(id) + "\n" + FIXED + commit + ".**\n\n" + rest;
    }
}
