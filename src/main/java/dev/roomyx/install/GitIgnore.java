package dev.roomyx.install;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps what belongs to one machine out of git. Logs are not among it. */
final class GitIgnore {
    private static final List<String> PATTERNS = List.of(
            ".roomyx/rooms/registry.json",
            ".roomyx/rooms/*.lock",
            ".roomyx/rooms/history.jsonl",
            ".roomyx/rooms/token",
            ".roomyx/rooms/writers/",
            ".roomyx/**/.*.mutex",
            ".roomyx/**/*.tmp-*",
            ".roomyx/**/*.bak-*",
            ".roomyx/**/*.out",
            "*.jsonl.lock",
            "*.jsonl.idx",
            "*.jsonl.commands",
            "*.jsonl.claim",
            "*.jsonl.serve",
            "*.jsonl.run",
            "*.jsonl.children",
            "*.jsonl.seats",
            "*.jsonl.torn-*",
            ".*.jsonl*.mutex");

    private GitIgnore() {}

    /** Appends the patterns that the file lacks, and returns how many. One that the user has negated is their choice. */
    static int addMissingPatterns(Path file) {
        String text = UserFiles.read(file);
        Set<String> present = UserFiles.withoutByteOrderMark(text)
                .lines()
                .map(line -> line.strip().replaceFirst("^!?/?", ""))
                .collect(Collectors.toSet());
        List<String> missing =
                PATTERNS.stream().filter(pattern -> !present.contains(pattern)).toList();
        if (!missing.isEmpty()) {
            UserFiles.replace(
                    file,
                    UserFiles.withParagraph(
                            text,
                            Stream.concat(
                                            Stream.of("# roomyx: state of this machine. Room logs stay tracked."),
                                            missing.stream())
                                    .toList()));
        }
        return missing.size();
    }
}
