package dev.roomyx.run.launch;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.install.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the {@code review} command line for a caller that must stay inside the project. */
final class ReviewArguments {
    private ReviewArguments() {}

    /** Returns a list to which the caller may add. The {@code diff} is a range of git's, or {@code staged}. */
    static List<String> of(@Nullable String diff, List<String> files, @Nullable String focus, Machine machine) {
        List<String> arguments = new ArrayList<>(List.of("review"));
        List<Path> paths =
                files.isEmpty() ? ProjectFiles.boundsOfAChange(machine) : ProjectFiles.resolve(files, machine);
        paths.forEach(path -> arguments.add(path.toString()));
        // After a colon, git takes a path, which could lie outside the project.
        if (diff != null && (diff.strip().contains("\n") || diff.contains(":"))) {
            throw new RoomyxException(
                    "diff takes a range of commits such as main...HEAD, or the word staged, and not the text of a diff or a path.");
        }
        if ("staged".equals(diff) || "--staged".equals(diff)) {
            arguments.add("--staged");
        } else if (diff != null) {
            arguments.add("--diff=" + diff);
        } else if (files.isEmpty()) {
            arguments.add("--branch");
        }
        if (focus != null) {
            arguments.add("--focus=" + focus);
        }
        return arguments;
    }
}
