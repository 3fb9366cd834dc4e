package dev.roomyx.install;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Adds the files that belong to one machine, such as locks and the token, to {@code .gitignore}. Room logs stay
 * tracked.
 */
public final class GitIgnore {
    /** The patterns, as they are written in the folder that holds {@code .roomyx}. */
    public static final List<String> PATTERNS = List.of(
            ".roomyx/rooms/registry.json",
            ".roomyx/rooms/*.lock",
            ".roomyx/rooms/history.jsonl",
            ".roomyx/rooms/token",
            ".roomyx/rooms/writers/",
            ".roomyx/rooms/convened/",
            ".roomyx/**/.*.mutex",
            ".roomyx/**/*.tmp-*",
            ".roomyx/**/*.bak-*",
            ".roomyx/**/*.out",
            "*.jsonl.lock",
            "*.jsonl.idx",
            "*.jsonl.commands",
            "*.jsonl.claim",
            "*.jsonl.stop",
            "*.jsonl.serve",
            "*.jsonl.run",
            "*.jsonl.children",
            "*.jsonl.seats",
            "*.jsonl.progress",
            "*.jsonl.material",
            "*.jsonl.turns",
            "*.jsonl.torn-*",
            ".*.jsonl*.mutex");

    private GitIgnore() {}

    /** Appends the patterns that the file lacks, and returns how many. One that the user has negated is not added. */
    static int addMissingPatterns(Path file) {
        String text = UserFiles.read(file);
        Set<String> present = UserFiles.withoutByteOrderMark(text)
                .lines()
                .map(line -> line.strip().replaceFirst("^!?/?", ""))
                .collect(Collectors.toSet());
        List<String> missing =
                PATTERNS.stream().filter(pattern -> !present.contains(pattern)).toList();
        if (!missing.isEmpty()) {
            List<String> lines = new ArrayList<>();
            lines.add("# roomyx: state of this machine. Room logs stay tracked.");
            lines.addAll(missing);
            UserFiles.replace(file, UserFiles.withParagraph(text, lines));
        }
        return missing.size();
    }
}
