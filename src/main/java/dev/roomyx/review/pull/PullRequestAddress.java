package dev.roomyx.review.pull;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.platform.git.Git;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a pull request is.
 *
 * @param server the address of the site, without a slash at its end
 * @param repository its owner and name, such as {@code acme/shop}
 * @param remote the name or the URL from which git fetches it
 * @param isGitHub whether the site is GitHub's, and not Gitea's
 */
record PullRequestAddress(URI server, String repository, long number, String remote, boolean isGitHub) {
    private static final String HOST = "[A-Za-z0-9][A-Za-z0-9.-]*";
    private static final String REPOSITORY = "(?<repository>\\w[\\w.-]*/[\\w.-]+?)";
    private static final String SITE = "(?<host>" + HOST + ")(?<port>:\\d{1,5})?(?<folder>(?:/[\\w.-]+)*?)/";
    private static final Pattern PAGE = Pattern.compile(
            "(?<scheme>https?)://" + SITE + REPOSITORY + "/(?<kind>pulls?)/(?<number>\\d{1,9})(?:[/?#].*)?");
    private static final Pattern WEB_REMOTE =
            Pattern.compile("(?<scheme>https?)://(?:[^/]*@)?" + SITE + REPOSITORY + "(?:\\.git)?/?");
    private static final Pattern SSH_REMOTE = Pattern.compile(
            "(?:ssh://)?(?:[^/@]*@)?(?<host>" + HOST + ")(?::\\d{1,5}/|[:/])" + REPOSITORY + "(?:\\.git)?/?");

    private record Remote(String name, URI server, String repository) {}

    /**
     * Finds the pull request that a number or a URL means. A number is looked for in the remote {@code upstream}, or else {@code origin}.
     *
     * @throws RoomyxException if it is neither, or is on a site from which the repository has no remote
     */
    static PullRequestAddress resolve(String typed, Git git, Path root, Map<String, String> variables) {
        List<Remote> remotes = remotesOf(git, root);
        if (typed.matches("#?\\d{1,9}")) {
            Remote remote = remotes.stream()
                    .findFirst()
                    .orElseThrow(() -> new RoomyxException(
                            "The repository has no remote on GitHub or Gitea, in which to look for the pull request."));
            return new PullRequestAddress(
                    remote.server(),
                    remote.repository(),
                    Long.parseLong(typed.replace("#", "")),
                    remote.name(),
                    GitHubForge.isKnown(remote.server(), variables));
        }
        Matcher page = PAGE.matcher(typed);
        if (!page.matches()) {
            throw new RoomyxException("--pr takes a number, or the URL of a pull request on GitHub or Gitea.");
        }
        URI server = serverOf(page);
        String repository = page.group("repository");
        List<Remote> onSite = remotes.stream()
                .filter(remote -> remote.server().getHost().equalsIgnoreCase(server.getHost()))
                .toList();
        if (onSite.isEmpty()) {
            throw new RoomyxException("This repository has no remote on " + server.getHost()
                    + ". Run the review in a clone of " + repository + ".");
        }
        String remote = onSite.stream()
                .filter(known -> known.repository().equalsIgnoreCase(repository))
                .map(Remote::name)
                .findFirst()
                .orElse(server + "/" + repository + ".git");
        return new PullRequestAddress(
                server,
                repository,
                Long.parseLong(page.group("number")),
                remote,
                page.group("kind").equals("pull"));
    }

    private static List<Remote> remotesOf(Git git, Path root) {
        List<Remote> remotes = new ArrayList<>();
        for (String name : git.text(root, "remote").lines().toList()) {
            String url = requireNonNullElse(git.find(root, "config", "--get", "remote." + name + ".url"), "");
            Matcher web = WEB_REMOTE.matcher(url);
            Matcher ssh = SSH_REMOTE.matcher(url);
            if (web.matches()) {
                remotes.add(new Remote(name, serverOf(web), web.group("repository")));
            } else if (ssh.matches() && url.contains(":")) {
                remotes.add(new Remote(
                        name,
                        URI.create("https://" + ssh.group("host").replaceFirst("^ssh\\.", "")),
                        ssh.group("repository")));
            }
        }
        remotes.removeIf(remote -> remote.server().getHost() == null);
        remotes.sort(
                Comparator.comparing(remote -> -List.of("origin", "upstream").indexOf(remote.name())));
        return remotes;
    }

    private static URI serverOf(Matcher url) {
        return URI.create(url.group("scheme") + "://" + url.group("host").toLowerCase(Locale.ROOT)
                + requireNonNullElse(url.group("port"), "") + url.group("folder"));
    }

    /** Returns whether a variable's value, which is a URL or a host's name, names a site. */
    static boolean names(@Nullable String value, URI server) {
        String site = requireNonNullElse(value, "").strip().replaceFirst("/+$", "");
        return server.toString().equalsIgnoreCase(site.contains("://") ? site : "https://" + site);
    }

    /** Returns it in words, such as {@code the pull request acme/shop#12}. */
    String describe() {
        return "the pull request " + repository + "#" + number;
    }
}
