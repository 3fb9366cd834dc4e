package dev.roomyx.review.material;

import static java.util.stream.Collectors.joining;

import dev.roomyx.log.CodeLine;
import dev.roomyx.secret.FoundSecret;
import dev.roomyx.secret.SecretScanner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Masks the keys in a reviewed file, and reports those that the change adds. */
final class KeyFilter {

    /** More findings than these in one file would tell nothing new. */
    private static final int MAX_FINDINGS = 20;

    private KeyFilter() {}

    /** Returns the file with its keys masked. Each side of the change is searched as a whole, since a key may span lines. */
    static ReviewedFile mask(ReviewedFile file) {
        List<CodeLine> lines = new ArrayList<>(file.lines());
        if (lines.stream().anyMatch(line -> line.sign() == CodeLine.REMOVED)) {
            maskSideWithout(CodeLine.ADDED, file, lines);
        }
        maskSideWithout(CodeLine.REMOVED, file, lines);
        return file.withLines(List.copyOf(lines));
    }

    private static void maskSideWithout(char sign, ReviewedFile file, List<CodeLine> result) {
        String[] masked = SecretScanner.mask(textOf(sideWithout(sign, file))).split("\n", -1);
        int next = 0;
        for (int index = 0; index < result.size(); index++) {
            CodeLine line = file.lines().get(index);
            if (line.sign() != sign) {
                String text = masked[next++];
                if (!text.equals(line.text())) {
                    result.set(index, line.withText(text));
                }
            }
        }
    }

    /**
     * Returns a finding for each line under review that has a key which is surely real, and which the file did not have before. It
     * holds nothing of the file's text, since the file may be one that is kept back.
     */
    static List<AddedKey> findAdded(ReviewedFile file) {
        List<CodeLine> after = sideWithout(CodeLine.REMOVED, file);
        String text = textOf(after);
        List<FoundSecret> keys =
                SecretScanner.find(text).stream().filter(FoundSecret::isCertain).toList();
        if (keys.isEmpty()) {
            return List.of();
        }
        Set<String> known = file.change().isEmpty() ? Set.of() : keysIn(textOf(sideWithout(CodeLine.ADDED, file)));
        Map<Integer, AddedKey> byLine = new LinkedHashMap<>();
        int index = 0;
        int lineEnd = after.get(0).text().length();
        int afterPrivateKey = -1;
        for (FoundSecret key : keys) {
            while (key.start() > lineEnd) {
                index++;
                lineEnd += after.get(index).text().length() + 1;
            }
            CodeLine line = after.get(index);
            // Code between the lines of a private key divides it into several.
            boolean isPrivateKey = key.kind().endsWith("private key");
            boolean continuesOne = isPrivateKey && index == afterPrivateKey;
            if (isPrivateKey) {
                afterPrivateKey = index + 1;
            }
            if (!continuesOne && !known.contains(valueOf(key, text)) && byLine.size() < MAX_FINDINGS) {
                byLine.putIfAbsent(line.number(), AddedKey.alone(file.path(), line.number(), key.kind()));
            }
        }
        return List.copyOf(byLine.values());
    }

    private static Set<String> keysIn(String text) {
        return SecretScanner.find(text).stream().map(key -> valueOf(key, text)).collect(Collectors.toSet());
    }

    /** Returns a key without its spacing, which a change may alter. */
    private static String valueOf(FoundSecret key, String text) {
        return text.substring(key.start(), key.end()).replaceAll("\\s+", "");
    }

    private static List<CodeLine> sideWithout(char sign, ReviewedFile file) {
        return file.lines().stream().filter(line -> line.sign() != sign).toList();
    }

    private static String textOf(List<CodeLine> lines) {
        return lines.stream().map(CodeLine::text).collect(joining("\n"));
    }
}
