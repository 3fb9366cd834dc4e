package dev.roomyx.review.pull;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.json.JsonObject;
import dev.roomyx.review.material.UnifiedPatch;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;

/** What a review needs of the site that has one pull request. Each method throws a {@code RoomyxException} that says why it failed. */
interface Forge {
    /**
     * A pull request as it is now.
     *
     * @param base the id of a commit that the head is compared with, through their merge base
     */
    record PullRequest(String description, String base, String head) {
        /** Reads either service's object. */
        static PullRequest fromJson(JsonObject json) {
            String base =
                    json.text("merge_base").isEmpty() ? json.object("base").string("sha") : json.text("merge_base");
            String head = json.object("head").string("sha");
            if (!(base + " " + head).matches("\\p{XDigit}{40,64} \\p{XDigit}{40,64}")) {
                throw new RoomyxException("The pull request's base or head is not the id of a commit.");
            }
            return new PullRequest(json.text("title") + "\n\n" + json.text("body"), base, head);
        }
    }

    /** Anything that was written on a pull request: a review's body, a comment on a line, or one in the conversation. */
    record Comment(long id, String author, String body, Instant time) {
        /** Reads either service's object. A deleted account has no name, and a pending review no time. */
        static Comment fromJson(JsonObject json) {
            String time = json.text(json.has("created_at") ? "created_at" : "submitted_at");
            return new Comment(
                    json.integer("id", 0),
                    json.get("user") instanceof JsonObject user ? user.text("login") : "",
                    json.text("body"),
                    time.isEmpty() ? Instant.EPOCH : OffsetDateTime.parse(time).toInstant());
        }
    }

    /** A comment on some lines of the new side of a file. */
    record InlineComment(String path, long firstLine, long lastLine, String body) {}

    ForgeClient client();

    PullRequest pullRequest();

    /** Returns the name of the token's account. */
    String self();

    List<Comment> comments();

    /** Returns whether an account may push to the repository. */
    boolean canWrite(String account);

    /** Returns the hunks that the site shows, by path. It takes comments only on their lines. */
    Map<String, List<UnifiedPatch.Hunk>> hunks();

    /** Returns whether a comment can cover several lines, and suggest a replacement for them. */
    boolean takesSuggestions();

    /** Posts one review, which neither approves nor asks for changes. */
    void postReview(String commit, String body, List<InlineComment> comments);

    /** Replaces the body of a comment on a line. */
    void editInlineComment(long id, String body);
}
