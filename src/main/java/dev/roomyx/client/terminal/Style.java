package dev.roomyx.client.terminal;

import java.util.EnumSet;
import java.util.Set;

/**
 * The colour and effects of text.
 *
 * @param color an index into the terminal's 256 colours, or -1 for its default
 */
public record Style(int color, Set<Effect> effects) {
    /** A text attribute, which is shown even when colour is off. The names are those of Lanterna's {@code SGR}. */
    public enum Effect {
        BOLD,
        ITALIC,
        UNDERLINE,
        REVERSE,
        CROSSED_OUT
    }

    public static final Style PLAIN = colored(-1);
    public static final Style BOLD = PLAIN.with(Effect.BOLD);
    public static final Style MUTED = colored(244);
    public static final Style BAD = colored(1);
    public static final Style GOOD = colored(2);
    public static final Style NOTICE = colored(3);
    public static final Style ACCENT = colored(6);

    public static Style colored(int color) {
        return new Style(color, Set.of());
    }

    public Style with(Effect effect) {
        Set<Effect> more = EnumSet.of(effect);
        more.addAll(effects);
        return new Style(color, more);
    }

    public Style bold() {
        return with(Effect.BOLD);
    }
}
