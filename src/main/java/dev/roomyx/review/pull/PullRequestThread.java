package dev.roomyx.review.pull;

import dev.roomyx.review.memory.RememberedFinding;
import dev.roomyx.secret.SecretScanner;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What has been written on a pull request, as far as it is roomyx's own or comes from someone who may push. */
final class PullRequestThread {
    private static final Pattern COMMAND =
            Pattern.compile("(?m)^[ `]{0,3}/roomyx (dismiss|restore) +(\\w+)[`:\\h]*(.*)");

    private final Forge forge;
    private final List<Forge.Comment> comments;
    private final List<Forge.Comment> own;
    private final PostedState state;
    private final Map<String, Boolean> writers = new HashMap<>();

    /** Reads the comments. Without a token none is read, since none can be known for roomyx's own. */
    PullRequestThread(Forge forge) {
        this.forge = forge;
        boolean hasToken = forge.client().hasToken();
        String self = hasToken ? forge.self() : "";
        this.comments = hasToken
                ? forge.comments().stream()
                        .sorted(Comparator.comparing(Forge.Comment::time).thenComparing(Forge.Comment::id))
                        .toList()
                : List.of();
        this.own = comments.stream()
                .filter(comment ->
                        comment.author().equals(self) && comment.body().startsWith(CommentText.OWN_START))
                .toList();
        this.state = own.stream()
                .map(comment -> PostedState.in(comment.body()))
                .filter(Objects::nonNull)
                .reduce(PostedState.NONE, (earlier, later) -> later);
    }

    List<Forge.Comment> ownComments() {
        return own;
    }

    /** Returns the state in roomyx's latest review. */
    PostedState state() {
        return state;
    }

    /** Returns the posted findings that a comment dismisses or restores, oldest first, and notes each such comment that does not count. */
    List<RememberedFinding> rulings(Consumer<String> notes) {
        Map<String, RememberedFinding> byId = new HashMap<>();
        state.posted().forEach(finding -> byId.put(finding.id(), finding));
        List<RememberedFinding> rulings = new ArrayList<>();
        for (Forge.Comment comment : comments) {
            Matcher command = COMMAND.matcher(comment.body().startsWith(CommentText.OWN_START) ? "" : comment.body());
            while (command.find()) {
                RememberedFinding finding = byId.get(command.group(2));
                if (!command.group(2).matches("[0-9a-f]{10}")) {
                    notes.accept(SafeText.line("Note: a command of " + comment.author()
                            + " does not count, because it lacks the ten-digit id of a finding."));
                } else if (finding != null
                        && writers.computeIfAbsent(comment.author(), account -> canWrite(account, notes))) {
                    String reason = comment.author() + ": "
                            + SecretScanner.mask(
                                    command.group(3).isBlank()
                                            ? "No reason was given."
                                            : command.group(3).strip());
                    rulings.add(finding.withDismissal(
                            command.group(1).equals("dismiss") ? SafeText.excerpt(reason, 600) : null));
                }
            }
        }
        return rulings;
    }

    private boolean canWrite(String account, Consumer<String> notes) {
        String why = "they have no write access.";
        try {
            if (!account.isEmpty() && forge.canWrite(account)) {
                return true;
            }
        } catch (ForgeClient.Refused refusal) {
            if (!refusal.isForbiddenOrMissing()) {
                throw refusal;
            }
            why = "the site does not tell this token whether they have write access.";
        }
        notes.accept(SafeText.line("Note: the commands of " + account + " do not count, because " + why));
        return false;
    }
}
