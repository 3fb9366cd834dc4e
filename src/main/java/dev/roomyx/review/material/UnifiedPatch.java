package dev.roomyx.review.material;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.log.CodeLine;
import dev.roomyx.text.SafeText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A patch as {@code git diff}, {@code git show} or {@code diff -u} writes it.
 *
 * @param preamble the text before the first file, such as a commit's message
 */
public record UnifiedPatch(String preamble, List<FilePatch> files) {
    private static final String NO_FILE = "/dev/null";
    private static final Pattern HUNK_HEADER =
            Pattern.compile("@@ -(\\d{1,9})(?:,(\\d{1,9}))? \\+(\\d{1,9})(?:,(\\d{1,9}))? @@");
    private static final Pattern GIT_HEADER = Pattern.compile("diff --git (?:\"?\\w/.*?|\\S+) (\"?\\w/.*|\\S+)");
    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[\\d;]*m");

    /**
     * What a patch does to one file.
     *
     * @param oldPath empty for a file that is added
     * @param newPath empty for a file that is deleted
     * @param whyUnshown why the patch lacks the file's content, or {@code null}
     */
    public record FilePatch(
            String oldPath, String newPath, @Nullable String whyUnshown, List<Hunk> hunks) {
        public String path() {
            return newPath.isEmpty() ? oldPath : newPath;
        }
    }

    /**
     * Some lines, each of which starts with its sign.
     *
     * @param oldStart the number of lines before it on the old side, and {@code newStart} on the new one
     */
    public record Hunk(int oldStart, int newStart, List<String> lines) {
        /** Returns the texts of its lines that lack a sign. */
        List<String> sideWithout(char sign) {
            return lines.stream()
                    .filter(line -> line.charAt(0) != sign)
                    .map(line -> line.substring(1))
                    .toList();
        }

        /** Returns whether it shows all these lines of the new side. */
        public boolean shows(long first, long last) {
            return first > newStart
                    && last <= (long) newStart + sideWithout(CodeLine.REMOVED).size();
        }
    }

    /**
     * Reads a patch.
     *
     * @throws RoomyxException if a hunk is cut short or damaged, or is of a merge
     */
    public static UnifiedPatch parse(String text) {
        Deque<String> lines = new ArrayDeque<>(
                List.of(withoutColour(text).replaceFirst("\r?\n\\z", "").split("\r?\n", -1)));
        StringBuilder preamble = new StringBuilder();
        List<FilePatch> files = new ArrayList<>();
        while (!lines.isEmpty()) {
            String line = lines.remove();
            if (line.matches("diff --(?:cc|combined) .*")) {
                throw new RoomyxException(
                        "The patch is of a merge, with several parents. Use `git diff` between two commits.");
            } else if (line.startsWith("diff --git ")) {
                files.add(readGitFile(line, lines));
            } else if (line.startsWith("--- ") && startsWith(lines, "+++ ")) {
                files.add(withoutTopFolders(readFile(line, lines)));
            } else if (line.startsWith("Binary files ") && line.endsWith(" differ")) {
                String path = pathOf(line.replaceAll("^.* and | differ$", ""), false);
                files.add(new FilePatch(path, path, MaterialBuilder.BINARY, List.of()));
            } else if (line.matches("Only in \\S.*: .+")) {
                String path = line.substring("Only in ".length()).replaceFirst(": ", "/");
                files.add(new FilePatch(
                        path, path, "named in the patch without its text, which `diff -ruN` includes", List.of()));
            } else if (files.isEmpty()) {
                preamble.append(line).append('\n');
            } else if (HUNK_HEADER.matcher(line).lookingAt() || line.startsWith("+")) {
                throw damaged(line);
            }
        }
        return new UnifiedPatch(preamble.toString(), List.copyOf(files));
    }

    private static String withoutColour(String text) {
        return text.startsWith("\u001b[") ? COLOUR.matcher(text).replaceAll("") : text;
    }

    private static boolean startsWith(Deque<String> lines, String start) {
        return !lines.isEmpty() && lines.element().startsWith(start);
    }

    /** A file that is only moved, or is binary, has no other header than git's own. */
    private static FilePatch readGitFile(String header, Deque<String> lines) {
        Matcher names = GIT_HEADER.matcher(header);
        String path = pathOf(names.matches() ? names.group(1) : header, true);
        boolean isBinary = false;
        while (!lines.isEmpty() && !startsWith(lines, "diff --")) {
            String line = lines.remove();
            if (line.startsWith("--- ") && startsWith(lines, "+++ ")) {
                return readFile(line, lines);
            }
            if (HUNK_HEADER.matcher(line).lookingAt()) {
                throw damaged(line);
            }
            isBinary |= line.startsWith("Binary files ") || line.equals("GIT binary patch");
        }
        return new FilePatch(path, path, isBinary ? MaterialBuilder.BINARY : null, List.of());
    }

    private static FilePatch readFile(String oldHeader, Deque<String> lines) {
        String oldName = oldHeader.substring("--- ".length());
        String newName = lines.remove().substring("+++ ".length());
        boolean hasPrefixes =
                (oldName + "\n" + newName).matches("(?:\"?[aiwco]/|/dev/null).*\n(?:\"?[biwco]/|/dev/null).*")
                        && !oldName.regionMatches(0, newName, 0, "\"a/".length());
        return new FilePatch(pathOf(oldName, hasPrefixes), pathOf(newName, hasPrefixes), null, readHunks(lines));
    }

    /** {@code diff -r old new} puts the name of each side's folder before every path. */
    private static FilePatch withoutTopFolders(FilePatch file) {
        String path = file.newPath().substring(file.newPath().indexOf('/') + 1);
        boolean differsOnlyThere =
                !file.oldPath().equals(file.newPath()) && file.oldPath().matches("[^/]+/" + Pattern.quote(path));
        return differsOnlyThere ? new FilePatch(path, path, null, file.hunks()) : file;
    }

    /** Undoes git's quoting, and drops the time that {@code diff} puts after a tab. */
    private static String pathOf(String name, boolean hasPrefix) {
        String path = name.replaceFirst("\t.*", "").stripTrailing();
        if (path.equals(NO_FILE)) {
            return "";
        }
        if (path.length() > 1 && path.startsWith("\"") && path.endsWith("\"")) {
            try {
                String bytes = new String(
                                path.substring(1, path.length() - 1).getBytes(UTF_8), StandardCharsets.ISO_8859_1)
                        .translateEscapes();
                path = new String(bytes.getBytes(StandardCharsets.ISO_8859_1), UTF_8);
            } catch (IllegalArgumentException e) {
                throw new RoomyxException(
                        "The patch has a file name that cannot be read: " + SafeText.excerpt(name, 100), e);
            }
        }
        return path.replaceFirst(hasPrefix ? "^\\w/" : "^\\./", "");
    }

    /** Reads the hunks of one file, without its headers. */
    public static List<Hunk> hunksOf(String text) {
        return readHunks(new ArrayDeque<>(List.of(text.split("\r?\n", -1))));
    }

    private static List<Hunk> readHunks(Deque<String> lines) {
        List<Hunk> hunks = new ArrayList<>();
        while (startsWith(lines, "@@ ")) {
            String line = lines.remove();
            Matcher header = HUNK_HEADER.matcher(line);
            if (!header.lookingAt()) {
                throw damaged(line);
            }
            int oldCount = Integer.parseInt(requireNonNullElse(header.group(2), "1"));
            int newCount = Integer.parseInt(requireNonNullElse(header.group(4), "1"));
            // An empty side names the line before it, and any other its own first line.
            hunks.add(new Hunk(
                    Integer.parseInt(header.group(1)) - Integer.signum(oldCount),
                    Integer.parseInt(header.group(3)) - Integer.signum(newCount),
                    readLines(line, oldCount, newCount, lines)));
        }
        return List.copyOf(hunks);
    }

    private static List<String> readLines(String header, int oldCount, int newCount, Deque<String> lines) {
        List<String> signed = new ArrayList<>();
        int oldLeft = oldCount;
        int newLeft = newCount;
        while (oldLeft > 0 || newLeft > 0 || startsWith(lines, "\\")) {
            if (lines.isEmpty()) {
                throw damaged(header);
            }
            // Editors and mail programs strip the space of an empty line.
            String line = lines.remove().replaceFirst("^$", " ");
            char sign = line.charAt(0);
            if (sign == '\\') {
                continue;
            }
            oldLeft -= sign == CodeLine.ADDED ? 0 : 1;
            newLeft -= sign == CodeLine.REMOVED ? 0 : 1;
            if ("+- ".indexOf(sign) < 0 || oldLeft < 0 || newLeft < 0) {
                throw damaged(header);
            }
            signed.add(line);
        }
        return signed;
    }

    private static RoomyxException damaged(String near) {
        return new RoomyxException("The patch is damaged or cut short, near \"" + SafeText.excerpt(near, 80) + "\".");
    }
}
