package dev.roomyx.review.format;

import static dev.roomyx.log.CodeLine.withoutWhitespace;
import static java.util.stream.Collectors.joining;

import dev.roomyx.log.CodeLine;
import dev.roomyx.text.Xml;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the replacement that a seat gives for its quote into whole lines, which a reader can apply as they are. */
final class SuggestedFix {
    private static final int MAX_CHARS = 4_000;
    private static final Pattern FENCE = Pattern.compile("(?s)```\\w*\\R(.*)\\R```\\s*");

    private SuggestedFix() {}

    /**
     * Returns the lines that replace the quoted ones, or {@code null} if it is not plain what they would be.
     *
     * @param quote the quote as the seat wrote it
     */
    static @Nullable String of(String replacement, String quote, List<CodeLine> quoted) {
        String own = quoted.stream().map(CodeLine::text).collect(joining("\n"));
        Matcher fenced = FENCE.matcher(replacement);
        String fix = (fenced.matches() ? fenced.group(1) : replacement)
                .replace("\r\n", "\n")
                .stripTrailing();
        if (fix.isEmpty() || quoted.stream().anyMatch(line -> line.isRemoved() || !line.equals(line.shortened()))) {
            return null;
        }
        // A seat that has copied the prompt's escapes into its quote has them in its fix too.
        boolean isEscaped = !withoutWhitespace(own).contains(withoutWhitespace(quote));
        String whole = isEscaped
                ? wholeLines(Xml.unescape(fix), Xml.unescape(quote).strip(), own)
                : wholeLines(fix, quote.strip(), own);
        return whole == null || whole.equals(own) || whole.length() > MAX_CHARS || hasLostText(own + whole)
                ? null
                : whole;
    }

    private static @Nullable String wholeLines(String fix, String quote, String own) {
        if (withoutWhitespace(quote).equals(withoutWhitespace(own))) {
            return indentedLike(own, fix);
        }
        int start = own.indexOf(quote);
        if (start < 0 || start != own.lastIndexOf(quote)) {
            return null;
        }
        String before = own.substring(0, start);
        String after = own.substring(start + quote.length());
        boolean hasTheRestAlready = fix.strip().startsWith(before.strip()) && fix.endsWith(after.strip());
        return hasTheRestAlready ? indentedLike(own, fix) : before + fix.strip() + after;
    }

    /** Models often leave out the indentation of the first line, or of all. */
    private static String indentedLike(String own, String fix) {
        String indent = own.substring(0, own.length() - own.stripLeading().length());
        if (Character.isWhitespace(fix.charAt(0))) {
            return fix;
        }
        boolean restHasIt = fix.lines().skip(1).allMatch(line -> line.isBlank() || line.startsWith(indent));
        return indent + (restHasIt ? fix : fix.replaceAll("\n(?!\n)", "\n" + indent));
    }

    private static boolean hasLostText(String text) {
        return Stream.of("[masked: ", "[shortened by ", "\uFFFD").anyMatch(text::contains);
    }
}
