package dev.roomyx.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the pages of the manual. A new page in {@code docs} is tested without being listed here. */
final class ManualPages {
    /** Their commands install roomyx, build it, benchmark it, or are meant for another system. */
    private static final Set<String> NOT_GUIDES = Set.of("install.md", "windows.md", "performance.md");

    private ManualPages() {}

    /** The README and every page that a person has to keep up to date. The command reference is generated. */
    static List<Path> all() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
                    .filter(page -> page.toString().endsWith(".md") && !page.endsWith("commands.md"))
                    .toList();
        }
    }

    /** The pages whose commands are run. */
    static List<Path> guides() throws IOException {
        return all().stream()
                .filter(page -> !NOT_GUIDES.contains(page.getFileName().toString()))
                .toList();
    }
}
