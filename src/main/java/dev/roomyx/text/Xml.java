package dev.roomyx.text;

import org.jspecify.annotations.Nullable;

/** The elements that prompts are wrapped in. Everything is escaped, so no text can close one or forge another. */
public final class Xml {
    private Xml() {}

    /** Escapes text for use as an element's content. */
    public static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /**
     * Returns an element.
     *
     * @param content markup, which is not escaped again
     * @param attributes names and values in turn. One whose value is {@code null} is left out.
     */
    public static String element(String name, String content, @Nullable Object... attributes) {
        StringBuilder element = new StringBuilder("<").append(name);
        for (int i = 0; i < attributes.length; i += 2) {
            Object value = attributes[i + 1];
            if (value != null) {
                String escaped = escape(value.toString()).replace("\"", "&quot;");
                element.append(" " + attributes[i] + "=\"" + escaped + "\"");
            }
        }
        return element + ">" + content + "</" + name + ">";
    }

    /** Undoes the escapes of {@link #escape} and {@link #element}. */
    public static String unescape(String text) {
        return text.replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&amp;", "&");
    }
}
