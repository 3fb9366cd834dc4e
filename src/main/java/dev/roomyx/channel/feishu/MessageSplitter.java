package dev.roomyx.channel.feishu;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts Markdown into parts that each fit one rich-text message. It cuts between lines where it can, and a code block that is cut is closed and opened again. */
final class MessageSplitter {
    /** Feishu takes 30 KB a request. This leaves room for the rest of it, and for two fences. */
    private static final int MAX_BYTES = 27_000;

    private static final Pattern FENCE = Pattern.compile("(`{3,20}|~{3,20})([^`]{0,40})");

    private final List<String> parts = new ArrayList<>();
    private final StringBuilder part = new StringBuilder();
    private int bytes;
    private @Nullable MatchResult openFence;

    private MessageSplitter() {}

    static List<String> split(String markdown) {
        MessageSplitter splitter = new MessageSplitter();
        for (String line : markdown.split("(?<=\n)", -1)) {
            splitter.add(line);
        }
        splitter.parts.add(splitter.part.toString());
        return splitter.parts.stream().filter(part -> !part.isBlank()).toList();
    }

    private void add(String line) {
        if (bytes + line.codePoints().mapToLong(MessageSplitter::encodedSize).sum() > MAX_BYTES
                && bytes > MAX_BYTES / 10) {
            finishPart();
        }
        line.codePoints().forEach(c -> {
            if (bytes + encodedSize(c) > MAX_BYTES) {
                finishPart();
            }
            part.appendCodePoint(c);
            bytes += encodedSize(c);
        });
        Matcher fence = FENCE.matcher(line.strip());
        if (fence.matches() && openFence == null) {
            openFence = fence.toMatchResult();
        } else if (openFence != null
                && fence.matches()
                && fence.group(2).isEmpty()
                && fence.group(1).startsWith(openFence.group(1))) {
            openFence = null;
        }
    }

    private void finishPart() {
        parts.add(
                openFence == null
                        ? part.toString()
                        : part + (part.charAt(part.length() - 1) == '\n' ? "" : "\n") + openFence.group(1));
        part.setLength(0);
        part.append(openFence == null ? "" : openFence.group() + "\n");
        bytes = 0;
    }

    /** The most bytes that a character takes in a request, where it is JSON inside a JSON string. */
    private static int encodedSize(int c) {
        if (c == '"' || c == '\\' || c == '\n' || c == '\t') {
            return 4;
        }
        return c < ' ' || Character.getType(c) == Character.SURROGATE ? 7 : c < 0x80 ? 1 : c < 0x10000 ? 3 : 14;
    }
}
