package dev.roomyx.web.page;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what people type into the fields of a form. A field that was not sent is {@code null}. */
public final class FormText {
    private FormText() {}

    /** The text without the space around it, and with the line ends that the log uses. */
    public static String of(@Nullable String field) {
        return field == null ? "" : field.replace("\r\n", "\n").strip();
    }

    /** Like {@link #of}, with {@code null} for a blank field. */
    public static @Nullable String orNull(@Nullable String field) {
        String text = of(field);
        return text.isEmpty() ? null : text;
    }

    /** The lines that are not blank. */
    public static List<String> lines(@Nullable String field) {
        return of(field)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
