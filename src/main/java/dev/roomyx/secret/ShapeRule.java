package dev.roomyx.secret;

import com.google.re2j.Matcher;
import java.util.List;

/** Reads a key that a pattern describes. The secret is the pattern's group, or all of the match if it has none. */
final class ShapeRule implements SecretRule {
    private enum Start {
        PREFIX,
        NAME,
        INFIX
    }

    private final String kind;
    private final List<String> keywords;
    private final String shape;
    private final LazyPattern pattern;
    private final Start start;
    private final int lead;
    private final boolean canBeCertain;

    private ShapeRule(String kind, List<String> keywords, String shape, Start start, int lead, boolean canBeCertain) {
        this.kind = kind;
        this.keywords = keywords;
        this.shape = shape;
        this.pattern = new LazyPattern(shape);
        this.start = start;
        this.lead = lead;
        this.canBeCertain = canBeCertain;
    }

    /** A key that is a word of its own: one of the space-separated prefixes, in this case, and then {@code rest}. */
    static ShapeRule prefixed(String kind, String prefixes, String rest) {
        return new ShapeRule(kind, List.of(prefixes.split(" ")), rest, Start.PREFIX, 0, true);
    }

    /** A key that follows one of the space-separated names, in any case. */
    static ShapeRule named(String kind, String names, String rest) {
        return new ShapeRule(kind, List.of(names.split(" ")), rest, Start.NAME, 0, true);
    }

    /** A key with a fixed part inside, which at most {@code lead} characters of the pattern precede. */
    static ShapeRule around(String kind, String infix, int lead, String whole) {
        return new ShapeRule(kind, List.of(infix), whole, Start.INFIX, lead, true);
    }

    /** Returns this rule for a shape that is also used for what is public, short-lived or no key at all. */
    ShapeRule uncertain() {
        return new ShapeRule(kind, keywords, shape, start, lead, false);
    }

    @Override
    public List<String> keywords() {
        return keywords;
    }

    @Override
    public int read(String text, int at, String keyword, SecretMatches matches) {
        if ((start != Start.NAME && !text.startsWith(keyword, at))
                || (start == Start.PREFIX && !KeyText.startsWord(text, at))) {
            return at;
        }
        int from = start == Start.INFIX ? startOfLead(text, at) : at + keyword.length();
        Matcher match = pattern.matchAt(text, from);
        if (match == null) {
            return at;
        }
        int group = match.groupCount();
        int end = from + match.end(group);
        String value = match.group(group);
        if (!KeyText.isAlphanumeric(KeyText.charAt(text, end)) && !isName(value)) {
            int first = group == 0 && start == Start.PREFIX ? at : end - value.length();
            boolean isCertain = canBeCertain && isGenerated(value);
            matches.add(new FoundSecret(kind, first, end, isCertain && !SecretRules.isPublished(text, first)));
        }
        return end;
    }

    private int startOfLead(String text, int at) {
        int from = at;
        while (from > Math.max(0, at - lead) && text.charAt(from - 1) > ' ') {
            from--;
        }
        return from;
    }

    private static boolean isGenerated(String value) {
        boolean isPhrase =
                KeyText.count(value, '-', '-') + KeyText.count(value, '_', '_') > 2 && !KeyText.looksRandom(value);
        return KeyText.isVaried(value) && !KeyText.isPlaceholder(value) && !isPhrase;
    }

    /** Tells a name that starts like a key, such as a CSS class. Random capitals alone read as words too often. */
    private static boolean isName(String value) {
        return (value.contains("_") || KeyText.count(value, 'a', 'z') > 0) && KeyText.isWords(value);
    }
}
