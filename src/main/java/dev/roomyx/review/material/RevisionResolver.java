package dev.roomyx.review.material;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.error.RunSetting;
import dev.roomyx.error.SettingException;
import dev.roomyx.platform.git.Git;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out which two states of a repository are to be compared. */
final class RevisionResolver {

    private static final List<String> USUAL_DEFAULT_BRANCHES = List.of("main", "master", "trunk");
    private static final Pattern RANGE = Pattern.compile("(.*?)(\\.\\.\\.?)(.*)");

    private static final String SHALLOW =
            "This is a shallow clone. Run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, or check out with `fetch-depth: 0`.";

    private final Git git;
    private final Path root;

    RevisionResolver(Git git, Path root) {
        this.git = git;
        this.root = root;
    }

    /** The index against the last commit. */
    RevisionComparison staged() {
        return new RevisionComparison("the staged changes", hasCommits() ? resolve("HEAD") : emptyTree(), "--cached");
    }

    /** The working tree against the commit at which this branch left the default branch. */
    RevisionComparison branch() {
        if (!hasCommits()) {
            return new RevisionComparison("the files that are not committed yet", emptyTree(), null);
        }
        String base = defaultBranch();
        // During a merge the working tree already has the other side's commits, which are not this branch's own.
        String merging = git.find(root, "rev-parse", "--verify", "--quiet", "MERGE_HEAD");
        String start = merging == null ? null : git.find(root, "merge-base", resolve(base), resolve("HEAD"), merging);
        return new RevisionComparison(
                "the changes against " + base, start != null ? start : mergeBase(base, "HEAD"), null);
    }

    /** The commit at which this branch left the default branch, or {@code null} if that cannot be told. */
    @Nullable
    String startOfBranch() {
        try {
            return branch().base();
        } catch (RoomyxException noDefaultBranch) {
            return null;
        }
    }

    /** {@code A..B}, {@code A...B}, or {@code A} against the working tree, as {@code git diff} reads them. */
    RevisionComparison range(String range) {
        Matcher sides = RANGE.matcher(range);
        if (!sides.matches()) {
            return new RevisionComparison("the changes since " + range, resolve(range), null);
        }
        String from = sides.group(1).isEmpty() ? "HEAD" : sides.group(1);
        String to = sides.group(3).isEmpty() ? "HEAD" : sides.group(3);
        String base = sides.group(2).equals("...") ? mergeBase(from, to) : resolve(from);
        return new RevisionComparison("the changes in " + range, base, resolve(to));
    }

    private String defaultBranch() {
        List<String> candidates = new ArrayList<>();
        String ofRemote = git.find(root, "symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD");
        if (ofRemote != null) {
            candidates.add(ofRemote);
        }
        USUAL_DEFAULT_BRANCHES.forEach(name -> candidates.add("origin/" + name));
        candidates.addAll(USUAL_DEFAULT_BRANCHES);
        List<String> branches = git.text(
                        root, "for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes")
                .lines()
                .toList();
        if (branches.size() == 1 && git.text(root, "remote").isBlank()) {
            candidates.addAll(branches);
        }
        return candidates.stream().filter(branches::contains).findFirst().orElseThrow(this::unknownDefaultBranch);
    }

    private SettingException unknownDefaultBranch() {
        String ifShallow = isShallow() ? " " + SHALLOW : "";
        return new SettingException(
                RunSetting.RANGE,
                names ->
                        "Cannot tell the default branch, because there is no origin/HEAD, main, master or trunk. Name it, as in "
                                + names.withValue(RunSetting.RANGE, "develop...HEAD") + "." + ifShallow);
    }

    private String mergeBase(String one, String other) {
        String base = git.find(root, "merge-base", resolve(one), resolve(other));
        if (base == null) {
            throw new RoomyxException(
                    one + " and " + other + " have no commit in common." + (isShallow() ? " " + SHALLOW : ""));
        }
        return base;
    }

    private String resolve(String revision) {
        String id = revision.startsWith("-")
                ? null
                : git.find(root, "rev-parse", "--verify", "--quiet", revision + "^{object}");
        if (id == null || !id.matches("\\p{XDigit}+")) {
            throw unknownRevision(revision);
        }
        refuseAmbiguous(revision.replaceFirst("[~^@].*", ""));
        return id;
    }

    private RoomyxException unknownRevision(String revision) {
        String fault = "The repository has no revision \"" + revision + "\". ";
        if (isShallow()) {
            return new RoomyxException(fault + SHALLOW);
        }
        if (!hasCommits()) {
            return new RoomyxException(fault + "It has no commits yet.");
        }
        return new SettingException(
                RunSetting.RANGE,
                names -> fault + "Give " + names.of(RunSetting.RANGE) + " a commit, or a range such as v1.2..HEAD.");
    }

    /** Git would take a stranger's branch called {@code origin/main} for the remote one, and so find no change. */
    private void refuseAmbiguous(String name) {
        List<String> meanings = List.of("refs/tags/" + name, "refs/heads/" + name, "refs/remotes/" + name);
        List<String> existing = git.text(
                        root, "for-each-ref", "--format=%(refname)", meanings.get(0), meanings.get(1), meanings.get(2))
                .lines()
                .toList();
        List<String> refs = meanings.stream().filter(existing::contains).toList();
        if (refs.size() > 1) {
            throw new RoomyxException("\"" + name + "\" could mean " + String.join(" or ", refs)
                    + ". Write the one that you mean in full.");
        }
    }

    private boolean isShallow() {
        return "true".equals(git.find(root, "rev-parse", "--is-shallow-repository"));
    }

    private boolean hasCommits() {
        return git.find(root, "rev-parse", "--verify", "--quiet", "HEAD") != null;
    }

    private String emptyTree() {
        return git.text(root, "hash-object", "-t", "tree", "--stdin").strip();
    }
}
