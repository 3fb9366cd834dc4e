package dev.roomyx.review.material;

import java.util.ArrayList;
import java.util.List;

/** Reads git's patch for one file, when that has the whole file in one hunk. */
final class PatchReader {

    private PatchReader() {}

    /** Whether git has taken the file for binary, so that the patch has no lines. */
    static boolean isBinary(String patch) {
        return patch.lines()
                .takeWhile(line -> !line.startsWith("@@ "))
                .anyMatch(line -> line.startsWith("Binary files "));
    }

    /** The file's own text in a patch, with the signs of its lines and without git's notes. */
    static String hunkOf(String patch) {
        int header = patch.indexOf("\n@@ ");
        return header < 0
                ? ""
                : patch.substring(patch.indexOf('\n', header + 1) + 1).replace("\n\\ No newline at end of file", "");
    }

    /** The lines of the hunk, each starting with its sign. */
    static List<String> signedLines(String patch) {
        List<String> signed = new ArrayList<>();
        boolean inHunk = false;
        for (String line : patch.split("\r?\n", -1)) {

            if (inHunk && line.startsWith("diff --git ")) {
                break;
            }
            if (inHunk && !line.isEmpty() && "+- ".indexOf(line.charAt(0)) >= 0) {
                signed.add(line);
            }
            inHunk |= line.startsWith("@@ ");
        }
        return signed;
    }
}
