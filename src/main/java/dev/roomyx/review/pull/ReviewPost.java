package dev.roomyx.review.pull;

import static java.util.stream.Collectors.joining;

import dev.roomyx.log.FindingMark;
import dev.roomyx.review.material.Material;
import dev.roomyx.review.material.UnifiedPatch;
import dev.roomyx.review.memory.FindingLocator;
import dev.roomyx.review.memory.RememberedFinding;
import dev.roomyx.review.memory.ReviewMemory;
import dev.roomyx.review.result.Finding;
import dev.roomyx.review.result.FindingSimilarity;
import dev.roomyx.review.result.FindingStatus;
import dev.roomyx.review.result.ReviewResult;
import dev.roomyx.review.result.ReviewText;
import dev.roomyx.text.Numbers;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a result adds to what is on a pull request already, and posts that as one review.
 *
 * <p>A confirmed finding in a hunk becomes a comment on its lines. The review's body has the other confirmed findings, the
 * disputed ones, and what was not read or checked. If there is nothing new, nothing is posted.
 */
final class ReviewPost {
    private static final int MAX_INLINE_COMMENTS = 50;
    private static final int MAX_FINDINGS_CHARS = 16_000;
    private static final int MAX_LISTED = 10;
    private static final int MAX_LINE_CHARS = 200;

    private final Forge forge;
    private final PullRequestThread thread;
    private final ReviewResult result;
    private final PostedState before;
    private final List<Finding> postable;
    private final List<Finding> unposted;
    private final List<RememberedFinding> posted = new ArrayList<>();
    private final List<RememberedFinding> fixed = new ArrayList<>();

    ReviewPost(Forge forge, PullRequestThread thread, Material material, ReviewResult result) {
        this.forge = forge;
        this.thread = thread;
        this.result = result;
        this.before = thread.state();
        this.postable = result.findings().stream()
                .filter(finding -> finding.status().stands() && !finding.isUnverified())
                .toList();
        this.unposted = new ArrayList<>(postable);
        before.posted().forEach(earlier -> follow(earlier, material));
    }

    /** Sorts a posted finding into those that are still there and those that are fixed. */
    private void follow(RememberedFinding earlier, Material material) {
        FindingMark place = FindingLocator.locate(earlier.mark(), material);
        Finding now = result.findings().stream()
                .filter(finding -> finding.id().equals(earlier.id())
                        || (place != null
                                && FindingSimilarity.areTheSame(
                                        place,
                                        earlier.title(),
                                        finding.main().mark(),
                                        finding.main().title())))
                .min(Comparator.comparing(finding -> !finding.id().equals(earlier.id())))
                .orElse(null);
        if (now == null) {
            String path = earlier.mark().path();
            boolean hasGone = result.fixed().stream()
                            .anyMatch(gone -> gone.id().equals(earlier.id())
                                    || (place == null && gone.path().equals(path)))
                    || (place == null
                            && material.files().stream()
                                    .anyMatch(file -> file.path().equals(path)));
            if (!result.isFinished() || !hasGone) {
                posted.add(earlier);
            } else if (!isFoundAnew(earlier)) {
                fixed.add(earlier);
            }
        } else if (now.status() != FindingStatus.CONFIRMED
                || FindingStatus.of(earlier.outcome()) == FindingStatus.CONFIRMED) {
            // One that was posted as disputed and is now confirmed is news, and so is left among the unposted.
            unposted.remove(now);
            RememberedFinding current = RememberedFinding.of(now);
            posted.add(new RememberedFinding(
                    current.body(), current.mark().settledAs(earlier.id(), now.severity()), earlier.outcome()));
        }
    }

    /** A dismissed fault is a new finding once its code has changed, which is no fix. */
    private boolean isFoundAnew(RememberedFinding earlier) {
        return result.findings().stream()
                .anyMatch(finding -> finding.status().stands()
                        && finding.earlierId() == null
                        && finding.main().mark().path().equals(earlier.mark().path())
                        && FindingSimilarity.areAlike(finding.main().title(), earlier.title()));
    }

    /** Posts the review of a commit unless there is nothing to add, and returns a sentence on what it did. */
    String send(String head) {
        ReviewMemory memory = result.isFinished() ? ReviewMemory.of(result) : before.memory();
        if (unposted.isEmpty() && fixed.isEmpty() && isKnown(head, memory)) {
            return "The pull request has this review already, so nothing was posted.";
        }
        List<Forge.InlineComment> inline = new ArrayList<>();
        String findings = placeFindings(inline);
        markFixed(head);
        String body = new PostedState(head, memory, posted).toLine() + "\n" + summary(head) + findings + lists();
        forge.postReview(head, body, inline);
        return "Posted a review with " + Numbers.count(inline.size(), "inline comment") + ".";
    }

    /** Returns whether the last post has all that a later review needs. A memory that was too large to post is not tried again. */
    private boolean isKnown(String head, @Nullable ReviewMemory memory) {
        ReviewMemory known = before.memory();
        if (known == null || memory == null || !result.isFinished()) {
            return before.head().equals(head)
                    && (memory == null || known != null || !new PostedState(head, memory, posted).hasRoomForMemory());
        }
        return known.terms().equals(memory.terms())
                && known.files().equals(memory.files())
                && dismissedIn(known).equals(dismissedIn(memory));
    }

    private static Set<String> dismissedIn(ReviewMemory memory) {
        return memory.findings().stream()
                .filter(RememberedFinding::isDismissed)
                .map(RememberedFinding::id)
                .collect(Collectors.toSet());
    }

    /** Adds the confirmed findings that lie in a hunk to the comments, and returns the text of the others. */
    private String placeFindings(List<Forge.InlineComment> inline) {
        Map<String, List<UnifiedPatch.Hunk>> hunks = unposted.isEmpty() ? Map.of() : forge.hunks();
        StringBuilder rest = new StringBuilder();
        int withoutRoom = 0;
        for (Finding finding : unposted) {
            Forge.InlineComment comment =
                    commentOn(finding, hunks.getOrDefault(finding.main().mark().path(), List.of()));
            String text = "\n\n---\n\n" + CommentText.inBody(finding);
            if (comment != null && inline.size() < MAX_INLINE_COMMENTS) {
                inline.add(comment);
            } else if (rest.length() + text.length() <= MAX_FINDINGS_CHARS) {
                rest.append(text);
            } else {
                withoutRoom++;
                continue;
            }
            posted.add(RememberedFinding.of(finding));
        }
        return withoutRoom == 0
                ? rest.toString()
                : rest + "\n\nThere is no room for " + Numbers.count(withoutRoom, "more finding")
                        + ", which the next post brings.";
    }

    private Forge.@Nullable InlineComment commentOn(Finding finding, List<UnifiedPatch.Hunk> hunks) {
        FindingMark mark = finding.main().mark();
        if (finding.status() != FindingStatus.CONFIRMED) {
            return null;
        }
        if (forge.takesSuggestions() && hunks.stream().anyMatch(hunk -> hunk.shows(mark.line(), mark.endLine()))) {
            return new Forge.InlineComment(mark.path(), mark.line(), mark.endLine(), CommentText.inline(finding, true));
        }
        return LongStream.rangeClosed(mark.line(), mark.endLine())
                .filter(line -> hunks.stream().anyMatch(hunk -> hunk.shows(line, line)))
                .mapToObj(line -> new Forge.InlineComment(mark.path(), line, line, CommentText.inline(finding, false)))
                .findFirst()
                .orElse(null);
    }

    /** This comes before the post, whose state no longer has these findings, so that a failure leaves it to be done again. */
    private void markFixed(String head) {
        for (RememberedFinding finding : fixed) {
            for (Forge.Comment comment : thread.ownComments()) {
                String marked = CommentText.markedAsFixed(comment.body(), finding.id(), head);
                if (marked != null) {
                    forge.editInlineComment(comment.id(), marked);
                }
            }
        }
    }

    private String summary(String head) {
        int stillOpen = postable.size() - unposted.size();
        String found = unposted.isEmpty() ? "no new findings" : Numbers.count(unposted.size(), "new finding");
        return "**roomyx** reviewed " + head + ": " + found
                + (stillOpen == 0 ? "." : ", and " + stillOpen + " still open.");
    }

    private String lists() {
        return list("Fixed", fixed.stream().map(finding -> finding.mark().path() + ": " + finding.title()))
                + list(
                        "Dismissed",
                        result.findings(FindingStatus.DISMISSED).stream()
                                .filter(finding -> before.memory() == null
                                        || !dismissedIn(before.memory()).contains(finding.id()))
                                .map(finding -> finding.main().title() + " (" + finding.dismissal() + ")"))
                + list(
                        "Not checked, because the quoted code was not found",
                        result.unplaced().stream().map(finding -> finding.mark().path() + ": " + finding.title()))
                + list("Warnings", ReviewText.warnings(result).stream());
    }

    private static String list(String heading, Stream<String> items) {
        List<String> all = items.toList();
        String lines = all.stream()
                .limit(MAX_LISTED)
                .map(item -> "\n- " + CommentText.line(SafeText.excerpt(item, MAX_LINE_CHARS)))
                .collect(joining());
        return all.isEmpty()
                ? ""
                : "\n\n**" + heading + "**\n" + lines
                        + (all.size() > MAX_LISTED ? "\n- and " + (all.size() - MAX_LISTED) + " more" : "");
    }
}
