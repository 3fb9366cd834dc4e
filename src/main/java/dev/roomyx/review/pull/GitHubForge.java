package dev.roomyx.review.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.json.JsonObject;
import dev.roomyx.review.material.UnifiedPatch;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A pull request on github.com or GitHub Enterprise. */
final class GitHubForge implements Forge {
    private static final URI GITHUB = URI.create("https://github.com");
    private static final int PAGE_SIZE = 100;

    /** The account of a workflow's own token, which may not ask who it is. */
    private static final String WORKFLOW_ACCOUNT = "github-actions[bot]";

    private final ForgeClient client;
    private final String repository;
    private final long number;

    /** Creates the adapter. A token goes only to the site that it is meant for. */
    GitHubForge(PullRequestAddress address, Map<String, String> variables) {
        URI server = address.server();
        boolean isUsualSite = isTheWorkflows(server, variables) || server.equals(GITHUB);
        List<String> tokenVariables = isUsualSite
                ? List.of("GH_TOKEN", "GITHUB_TOKEN")
                : List.of("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN");
        String token = tokenVariables.stream()
                .map(name -> variables.getOrDefault(name, ""))
                .filter(value -> !value.isBlank() && isKnown(server, variables))
                .findFirst()
                .orElse("");
        String api = server.equals(GITHUB) ? "https://api.github.com" : server + "/api/v3";
        this.client = new ForgeClient(
                isTheWorkflows(server, variables) ? variables.getOrDefault("GITHUB_API_URL", api) : api,
                token,
                isUsualSite
                        ? "Set GITHUB_TOKEN."
                        : "Set GH_ENTERPRISE_TOKEN, and GH_HOST to " + server.getAuthority() + ".",
                variables);
        this.repository = "/repos/" + address.repository();
        this.number = address.number();
    }

    /** Returns whether a site is github.com, or one that the environment names as GitHub's. */
    static boolean isKnown(URI server, Map<String, String> variables) {
        return server.equals(GITHUB)
                || isTheWorkflows(server, variables)
                || PullRequestAddress.names(variables.get("GH_HOST"), server);
    }

    /** Gitea's workflows set GitHub's variables too. */
    private static boolean isTheWorkflows(URI server, Map<String, String> variables) {
        return !variables.containsKey("GITEA_ACTIONS")
                && PullRequestAddress.names(variables.getOrDefault("GITHUB_SERVER_URL", GITHUB.toString()), server);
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
        try {
            return client.get("/user").string("login");
        } catch (ForgeClient.Refused refusal) {
            if (refusal.isForbiddenOrMissing()) {
                return WORKFLOW_ACCOUNT;
            }
            throw refusal;
        }
    }

    @Override
    public List<Comment> comments() {
        return Stream.of(pull() + "/reviews", pull() + "/comments", repository + "/issues/" + number + "/comments")
                .flatMap(path -> listAll(path).stream())
                .map(Comment::fromJson)
                .toList();
    }

    private List<JsonObject> listAll(String path) {
        return client.listPages(path + "?per_page=" + PAGE_SIZE, PAGE_SIZE);
    }

    @Override
    public boolean canWrite(String account) {
        return client.get(repository + "/collaborators/" + URLEncoder.encode(account, UTF_8) + "/permission")
                .text("permission")
                .matches("admin|write");
    }

    @Override
    public Map<String, List<UnifiedPatch.Hunk>> hunks() {
        Map<String, List<UnifiedPatch.Hunk>> hunks = new HashMap<>();
        listAll(pull() + "/files")
                .forEach(file -> hunks.put(file.string("filename"), UnifiedPatch.hunksOf(file.text("patch"))));
        return hunks;
    }

    @Override
    public boolean takesSuggestions() {
        return true;
    }

    @Override
    public void postReview(String commit, String body, List<InlineComment> comments) {
        client.send(
                "POST",
                pull() + "/reviews",
                new JsonObject()
                        .put("commit_id", commit)
                        .put("event", "COMMENT")
                        .put("body", body)
                        .put(
                                "comments",
                                comments.stream().map(GitHubForge::toJson).toList()));
    }

    private static JsonObject toJson(InlineComment comment) {
        JsonObject json = new JsonObject()
                .put("path", comment.path())
                .put("body", comment.body())
                .put("line", comment.lastLine())
                .put("side", "RIGHT");
        return comment.firstLine() == comment.lastLine()
                ? json
                : json.put("start_line", comment.firstLine()).put("start_side", "RIGHT");
    }

    @Override
    public void editInlineComment(long id, String body) {
        client.send("PATCH", repository + "/pulls/comments/" + id, new JsonObject().put("body", body));
    }
}
