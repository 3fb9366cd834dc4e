package dev.roomyx.review.pull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.files.FileNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.MaterialReader;
import dev.roomyx.review.memory.ReviewRecall;
import dev.roomyx.review.result.ReviewResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One review of a pull request: its change, the memory in its comments, and the post of the result. It leaves the working tree and all refs alone. */
public final class PullRequestReview {
    private final PullRequestAddress address;
    private final Forge forge;
    private final Forge.PullRequest pullRequest;

    private PullRequestReview(PullRequestAddress address, Forge forge) {
        this.address = address;
        this.forge = forge;
        this.pullRequest = forge.pullRequest();
    }

    /**
     * Reads the pull request that a number or a URL names, and fetches its commits if the repository lacks them.
     *
     * @throws RoomyxException if it cannot be found, read or fetched
     */
    public static PullRequestReview open(String typed, Path directory, Map<String, String> variables) {
        Path root = Git.workingTreeOf(FileNames.real(directory));
        if (root == null) {
            throw new RoomyxException(
                    "--pr needs a clone of the pull request's repository, and " + directory + " is in none.");
        }
        Git git = new Git(variables);
        PullRequestAddress address = PullRequestAddress.resolve(typed, git, root, variables);
        PullRequestReview review = new PullRequestReview(
                address, address.isGitHub() ? new GitHubForge(address, variables) : new GiteaForge(address, variables));
        review.fetch(git, root);
        return review;
    }

    private void fetch(Git git, Path root) {
        Predicate<String> isMissing = commit -> git.find(root, "cat-file", "-e", commit + "^{commit}") == null;
        List<String> wanted = new ArrayList<>();
        if (isMissing.test(pullRequest.head())) {
            wanted.add("refs/pull/" + address.number() + "/head");
        }
        if (isMissing.test(pullRequest.base())) {
            wanted.add(pullRequest.base());
        }
        if (!wanted.isEmpty()) {
            Stream<String> fetch = Stream.of(
                    "fetch",
                    "--quiet",
                    "--no-tags",
                    "--no-write-fetch-head",
                    "--no-recurse-submodules",
                    "--refmap=",
                    "--",
                    address.remote());
            git.text(root, Stream.concat(fetch, wanted.stream()).toArray(String[]::new));
        }
        if (isMissing.test(pullRequest.head())) {
            throw new RoomyxException(
                    "The head of " + address.describe() + " moved while it was fetched. Run the review again.");
        }
    }

    /** Reads its change, under some paths or all of it. */
    public Material material(MaterialReader reader, List<Path> paths) {
        return reader.pullRequest(
                address.describe(), pullRequest.description(), pullRequest.base(), pullRequest.head(), paths);
    }

    /** Reads the memory and the dismissals in its comments. */
    public ReviewRecall recall(boolean isFresh, Consumer<String> notes) {
        PullRequestThread thread = new PullRequestThread(forge);
        return new ReviewRecall(isFresh, thread.state().memory(), thread.rulings(notes));
    }

    /**
     * Posts what the pull request does not have yet, and returns a sentence that says what that was.
     *
     * @throws RoomyxException if there is no token, the head has moved, or the site refuses
     */
    public String post(Material material, ReviewResult result) {
        try {
            forge.client().requireToken();
            String head = forge.pullRequest().head();
            if (!head.equals(pullRequest.head())) {
                throw new RoomyxException("The pull request's head has moved from " + pullRequest.head() + " to " + head
                        + ". Run the review again, which reads only what has changed.");
            }
            return new ReviewPost(forge, new PullRequestThread(forge), material, result).send(head);
        } catch (RoomyxException e) {
            throw new RoomyxException("The review was not posted. " + e.getMessage(), e);
        }
    }
}
