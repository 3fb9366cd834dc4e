package dev.roomyx.material;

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
