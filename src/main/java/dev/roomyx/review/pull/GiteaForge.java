package dev.roomyx.review.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.net.Loopback;
import dev.roomyx.review.material.UnifiedPatch;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A pull request on Gitea, whose API has neither ranges of lines nor suggestions. */
final class GiteaForge implements Forge {
    private final ForgeClient client;
    private final String repository;
    private final long number;

    /** Creates the adapter. Any site could be a Gitea, so the token goes only to one that the environment names, or to this machine. */
    GiteaForge(PullRequestAddress address, Map<String, String> variables) {
        URI server = address.server();
        boolean isMeant = PullRequestAddress.names(variables.get("GITEA_URL"), server)
                || (!variables.containsKey("GITEA_URL") && Loopback.isName(server.getHost()));
        this.client = new ForgeClient(
                server + "/api/v1",
                isMeant ? variables.getOrDefault("GITEA_TOKEN", "") : "",
                "Set GITEA_TOKEN, and GITEA_URL to " + server + ".",
                variables);
        this.repository = "/repos/" + address.repository();
        this.number = address.number();
    }

    @Override
    public ForgeClient client() {
        return client;
    }

    @Override
    public PullRequest pullRequest() {
        return PullRequest.fromJson(client.get(pull()));
    }

    private String pull() {
        return repository + "/pulls/" + number;
    }

    @Override
    public String self() {
        return client.get("/user").string("login");
    }

    /** The site chooses the size of a page, so only an empty one is the last. The other two lists have no pages. */
    @Override
    public List<Comment> comments() {
        List<JsonObject> all = new ArrayList<>(client.list(repository + "/issues/" + number + "/comments"));
        for (JsonObject review : client.listPages(pull() + "/reviews?limit=50", 1)) {
            all.add(review);
            if (review.integer("comments_count", 0) > 0) {
                all.addAll(client.list(pull() + "/reviews/" + review.integer("id", 0) + "/comments"));
            }
        }
        return all.stream().map(Comment::fromJson).toList();
    }

    /** Gitea tells another account's permission only to an administrator of the repository. */
    @Override
    public boolean canWrite(String account) {
        return client.get(repository + "/collaborators/" + URLEncoder.encode(account, UTF_8) + "/permission")
                .text("permission")
                .matches("owner|admin|write");
    }

    @Override
    public Map<String, List<UnifiedPatch.Hunk>> hunks() {
        Map<String, List<UnifiedPatch.Hunk>> hunks = new HashMap<>();
        UnifiedPatch.parse(client.send("GET", pull() + ".diff", null))
                .files()
                .forEach(file -> hunks.put(file.path(), file.hunks()));
        return hunks;
    }

    @Override
    public boolean takesSuggestions() {
        return false;
    }

    @Override
    public void postReview(String commit, String body, List<InlineComment> comments) {
        List<JsonObject> inline = comments.stream()
                .map(comment -> new JsonObject()
                        .put("path", comment.path())
                        .put("new_position", comment.lastLine())
                        .put("body", comment.body()))
                .toList();
        client.send(
                "POST",
                pull() + "/reviews",
                new JsonObject()
                        .put("commit_id", commit)
                        .put("event", "COMMENT")
                        .put("body", body)
                        .put("comments", inline));
    }

    @Override
    public void editInlineComment(long id, String body) {
        client.send("PATCH", repository + "/issues/comments/" + id, new JsonObject().put("body", body));
    }
}
