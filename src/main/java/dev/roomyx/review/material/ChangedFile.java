package dev.roomyx.review.material;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * One entry of {@code git diff --raw}.
 *
 * @param objects the ids of its content before and after. One is all zeros if there is no such content, or it is only in the working tree.
 * @param oldPath differs from {@code path} only after a rename
 */
record ChangedFile(List<String> modes, List<String> objects, char status, String oldPath, String path) {

    /** Reads the entries that {@code git diff --raw -z} prints. */
    static List<ChangedFile> parse(List<String> output) {
        List<ChangedFile> changed = new ArrayList<>();
        Iterator<String> fields = output.iterator();
        while (fields.hasNext()) {
            // Such as ":100644 100644 bcd1234 0123456 R86", followed by one path, or by two for a rename.
            List<String> entry = List.of(fields.next().substring(1).split(" ", -1));
            char status = entry.get(4).charAt(0);
            String oldPath = fields.next();
            changed.add(new ChangedFile(
                    entry.subList(0, 2),
                    entry.subList(2, 4),
                    status,
                    oldPath,
                    status == 'R' ? fields.next() : oldPath));
        }
        return changed;
    }

    boolean isDeleted() {
        return status == 'D';
    }

    boolean isSubmodule() {
        return modes.contains("160000");
    }

    boolean isLink() {
        return modes.contains("120000");
    }

    /** Returns the same file as a new one, whatever it was renamed from. */
    ChangedFile asAdded() {
        return new ChangedFile(modes.subList(1, 2), objects.subList(1, 2), 'A', path, path);
    }

    /** Returns the file that this one was renamed from, as a deleted one. */
    ChangedFile asDeleted() {
        return new ChangedFile(modes.subList(0, 1), objects.subList(0, 1), 'D', oldPath, oldPath);
    }

    /** Says what happened to it, as the seats are told. */
    String describe() {
        return switch (status) {
            case 'A' -> "added";
            case 'D' -> "deleted";
            case 'R' -> "renamed from " + oldPath;
            default -> "modified";
        };
    }
}
