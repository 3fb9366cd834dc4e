package dev.roomyx.secret;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/** A pattern that matches only at a given index, and is compiled when it is first needed. */
final class LazyPattern {
    private final String regex;
    private volatile @Nullable Pattern compiled;

    LazyPattern(String regex) {
        this.regex = regex;
    }

    /** Returns the match that starts at {@code start}, if there is one. Its indexes count from there. */
    @Nullable
    Matcher matchAt(String text, int start) {
        Pattern pattern = compiled;
        if (pattern == null) {
            // Without the anchor, RE2/J reads on to the end of the text even in lookingAt().
            pattern = Pattern.compile("^(?:" + regex + ")");
            compiled = pattern;
        }
        Matcher matcher = pattern.matcher(CharBuffer.wrap(text, start, text.length()));
        return matcher.lookingAt() ? matcher : null;
    }

    boolean matchesStartOf(String text) {
        return matchAt(text, 0) != null;
    }
}
