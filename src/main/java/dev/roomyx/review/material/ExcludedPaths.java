package dev.roomyx.review.material;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.process.PortableFiles;
import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/**
 * Matches the paths that the user leaves out of a review. A glob without a slash fits a name in any folder, any other is relative to
 * the working directory, and a folder stands for all that it holds.
 */
final class ExcludedPaths implements Predicate<String> {

    private final Path root;
    private final Path workingDirectory;
    private final List<PathMatcher> ofNames = new ArrayList<>();
    private final List<PathMatcher> ofPaths = new ArrayList<>();

    /**
     * Creates a matcher of paths that are relative to {@code root}.
     *
     * @throws RoomyxException if a glob is malformed
     */
    ExcludedPaths(List<String> globs, Path root, Path workingDirectory) {
        this.root = root;
        this.workingDirectory = workingDirectory;
        globs.forEach(this::add);
    }

    private void add(String written) {
        String glob = written.replace(File.separatorChar, '/').replaceFirst("/+$", "");
        String here = PortableFiles.withSlashes(workingDirectory) + "/";
        if (glob.startsWith(here)) {
            glob = "./" + glob.substring(here.length());
        }
        try {
            if (glob.contains("/")) {
                String relative = glob.replaceFirst("^\\.?/", "");
                ofPaths.add(matcher(relative));
                // As in git, "**/" also stands for no folder at all.
                ofPaths.add(matcher(relative.replace("**/", "")));
            } else {
                ofNames.add(matcher(glob));
            }
        } catch (PatternSyntaxException e) {
            throw new RoomyxException("--exclude cannot read \"" + written + "\": " + e.getDescription() + ".", e);
        }
    }

    /** Also takes the glob as plain text, since a name may have brackets, as {@code pages/[id].tsx} has. */
    private static PathMatcher matcher(String glob) {
        PathMatcher pattern = FileSystems.getDefault().getPathMatcher("glob:" + glob);
        return path -> pattern.matches(path) || PortableFiles.withSlashes(path).equals(glob);
    }

    @Override
    public boolean test(String path) {
        if (ofNames.isEmpty() && ofPaths.isEmpty()) {
            return false;
        }
        for (Path file = root.resolve(path); file != null && !file.equals(root); file = file.getParent()) {
            Path name = file.getFileName();
            if ((name != null && matches(ofNames, name))
                    || (file.startsWith(root) && matches(ofPaths, workingDirectory.relativize(file)))) {
                return true;
            }
        }
        return false;
    }

    private static boolean matches(List<PathMatcher> matchers, Path path) {
        return matchers.stream().anyMatch(matcher -> matcher.matches(path));
    }
}
