package dev.roomyx.run;

import java.nio.file.Path;
import java.util.List;

/**
 * Says what a review is to read.
 *
 * @param range a range of git's, for {@link Source#RANGE}
 * @param paths the files to review whole, for {@link Source#FILES}, and otherwise the only ones to look at
 * @param exclude patterns of the files to leave out
 */
public record ReviewScope(Source source, String range, List<Path> paths, List<String> exclude) {

    /** Where the text comes from. */
    public enum Source {
        BRANCH,
        STAGED,
        RANGE,
        FILES
    }
}
