package dev.roomyx.review;

import dev.roomyx.testing.Outcome;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The pull request on a fake of GitHub. */
abstract class GitHubFixture extends PullRequestFixture {
    FakeGitHub github;

    @BeforeEach
    void startGitHub() throws Exception {
        github = new FakeGitHub(repository);
        repository.git("config --global url." + box.dir.toUri() + ".insteadOf " + github.url() + "/acme/shop.git");
        box.environment.putAll(Map.of(
                "GITHUB_SERVER_URL", github.url(), "GITHUB_API_URL", github.url(), "GITHUB_TOKEN", FakeGitHub.TOKEN));
    }

    @AfterEach
    void stopGitHub() {
        github.close();
    }

    Path freshClone() throws Exception {
        return freshClone(github.url() + "/acme/shop.git");
    }

    Outcome inCi(String line) throws Exception {
        return box.run(freshClone(), new byte[0], line);
    }

    String commandToDismissTheFirst() {
        return github.inline.get(0).string("body").replaceFirst("(?s).*`(/roomyx dismiss \\w+)`.*", "$1");
    }
}
