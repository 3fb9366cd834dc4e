package dev.roomyx.review.material;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.platform.git.Git;
import dev.roomyx.secret.SecretScanner;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads the files in which a team keeps its rules. They come from the base, so that a change cannot write its own. */
final class TeamRules {
    private static final List<String> NAMES = List.of("REVIEW.md", "AGENTS.md", "CLAUDE.md");
    private static final int MAX_FILE_CHARS = 32_000;
    private static final int MAX_FILES = 50;

    private TeamRules() {}

    /** Returns whether a file of rules is in the folder of a path, or in one above that. */
    static boolean appliesTo(String rules, String path) {
        return path.startsWith(folderOf(rules));
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** Returns the masked texts of the files that apply to some paths, the outermost first. A copy or a link counts once. */
    static Map<String, String> read(Git git, Path root, String base, List<String> paths, Consumer<String> warnings) {
        Map<String, String> rules = new LinkedHashMap<>();
        Set<List<String>> seen = new HashSet<>();
        for (String file : find(git, root, base, paths)) {
            ByteBuffer content = git.fileAt(root, base, file);
            String text = content == null
                    ? ""
                    : SecretScanner.mask(UTF_8.decode(content)
                            .toString()
                            .replace("\uFEFF", "")
                            .replace("\r\n", "\n"));
            if (text.isBlank() || !seen.add(List.of(folderOf(file), text))) {
                continue;
            }
            if (text.indexOf('\0') < 0 && text.contains("\uFFFD")) {
                warnings.accept(file + " is not UTF-8, so the seats saw replacement characters in its rules.");
            }
            if (text.indexOf('\0') >= 0) {
                warnings.accept("The rules in " + file + " were not applied, because the file is not UTF-8.");
            } else if (rules.size() == MAX_FILES) {
                warnings.accept("The rules in " + file + " and further files were not applied, because the limit is "
                        + MAX_FILES + " files.");
                break;
            } else if (text.length() > MAX_FILE_CHARS) {
                warnings.accept("Only the first 32,000 characters of the rules in " + file + " were applied.");
                rules.put(file, text.substring(0, text.offsetByCodePoints(MAX_FILE_CHARS + 1, -1)));
            } else {
                rules.put(file, text);
            }
        }
        return rules;
    }

    private static List<String> find(Git git, Path root, String base, List<String> paths) {
        return git.names(root, "ls-tree", "-r", "--name-only", "-z", base).stream()
                .filter(file -> NAMES.contains(file.substring(folderOf(file).length())))
                .filter(file -> paths.stream().anyMatch(path -> appliesTo(file, path)))
                .sorted(Comparator.comparing(TeamRules::folderOf)
                        .thenComparing(file ->
                                NAMES.indexOf(file.substring(folderOf(file).length()))))
                .toList();
    }
}
