package dev.roomyx.material;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads git's patch for one file, when that has the whole file in one hunk. */
final class PatchReader {

    private PatchReader() {}

    /** The lines of the hunk, each starting with its sign, or {@code null} if git takes the file for binary. */
    static @Nullable List<String> signedLines(String patch) {
        List<String> signed = new ArrayList<>();
        boolean inHunk = false;
        for (String line : patch.split("\r?\n", -1)) {
            if (!inHunk && line.startsWith("Binary files ")) {
                return null;
            }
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
