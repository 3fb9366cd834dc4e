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

    private final ReviewedFile file;
    private final List<CodeLine> newSide;
    private final String newText;
    private final List<FoundSecret> newSecrets;

    /** Scans the file as the change leaves it. */
    KeyFilter(ReviewedFile file) {
        this.file = file;
        this.newSide = sideWithout(CodeLine.REMOVED);
        this.newText = textOf(newSide);
        this.newSecrets = SecretScanner.find(newText);
    }

    /** Returns the file with its keys masked. Each side of the change is searched as a whole, since a key may span lines. */
    ReviewedFile mask() {
        List<CodeLine> lines = new ArrayList<>(file.lines());
        if (lines.stream().anyMatch(line -> line.sign() == CodeLine.REMOVED)) {
            maskSideWithout(CodeLine.ADDED, lines);
        }
        if (!newSecrets.isEmpty()) {
            maskSideWithout(CodeLine.REMOVED, lines);
        }
        return file.withLines(List.copyOf(lines));
    }

    private void maskSideWithout(char sign, List<CodeLine> result) {
        String[] masked = SecretScanner.mask(textOf(sideWithout(sign))).split("\n", -1);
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
    List<AddedKey> findAdded() {
        List<FoundSecret> keys =
                newSecrets.stream().filter(FoundSecret::isCertain).toList();
        if (keys.isEmpty()) {
            return List.of();
        }
        Set<String> known = file.change().isEmpty() ? Set.of() : keysIn(textOf(sideWithout(CodeLine.ADDED)));
        Map<Integer, AddedKey> byLine = new LinkedHashMap<>();
        int index = 0;
        int lineEnd = newSide.get(0).text().length();
        int afterPrivateKey = -1;
        for (FoundSecret key : keys) {
            while (key.start() > lineEnd) {
                index++;
                lineEnd += newSide.get(index).text().length() + 1;
            }
            CodeLine line = newSide.get(index);
            // Code between the lines of a private key divides it into several.
            boolean isPrivateKey = key.kind().endsWith("private key");
            boolean continuesOne = isPrivateKey && index == afterPrivateKey;
            if (isPrivateKey) {
                afterPrivateKey = index + 1;
            }
            if (!continuesOne && !known.contains(valueOf(key, newText)) && byLine.size() < MAX_FINDINGS) {
                byLine.putIfAbsent(
                        line.number(), AddedKey.alone(file.path(), line.number(), key.kind(), valueOf(key, newText)));
            }
        }
        return List.copyOf(byLine.values());
    }

    private static Set<String> keysIn(String text) {
        return SecretScanner.find(text).stream().map(key -> valueOf(key, text)).collect(Collectors.toSet());
    }

    /** Returns a key without its spacing, which a change may alter. */
    private static String valueOf(FoundSecret key, String text) {
        return CodeLine.withoutWhitespace(text.substring(key.start(), key.end()));
    }

    private List<CodeLine> sideWithout(char sign) {
        return file.lines().stream().filter(line -> line.sign() != sign).toList();
    }

    private static String textOf(List<CodeLine> lines) {
        return lines.stream().map(CodeLine::text).collect(joining("\n"));
    }
}
