package dev.roomyx.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Checks the action and its requests with GitHub's own description of its API, and with actionlint. */
@Tag("interop")
class GitHubActionIT extends GitHubFixture {
    @Test
    void everyRequestFitsTheOpenApiDescription() throws Exception {
        inCi(POST).ok();
        github.conversation.add(github.comment("visitor", commandToDismissTheFirst()));
        push("int share = 1;");
        scriptFindings();
        inCi(POST).ok();
        Programs programs = new Programs(box);

        assertThat(check(programs, github.requests).ok().lines().distinct())
                .containsExactlyInAnyOrder(
                        "pulls/get",
                        "users/get-authenticated",
                        "pulls/list-reviews",
                        "pulls/list-review-comments",
                        "issues/list-comments",
                        "pulls/list-files",
                        "pulls/create-review",
                        "repos/get-collaborator-permission-level",
                        "pulls/update-review-comment");
        assertThat(check(programs, Json.parse(Json.compact(github.requests).replace("start_line", "first_line")))
                        .code())
                .isEqualTo(1);
    }

    private Outcome check(Programs programs, Object requests) throws Exception {
        return programs.script(
                        "github-schema.mjs",
                        box.write("../requests.json", Json.compact(requests)).toString())
                .finish();
    }

    /** actionlint reads the steps of a workflow and not those of an action, so the action's are put into one. */
    @Test
    void theActionAndTheWorkflowsPassActionlint() throws Exception {
        String action = Files.readString(Path.of("action.yml"));
        String workflow =
                Files.readString(Path.of("docs/pull-requests.md")).replaceFirst("(?s).*?```yaml\n(.*?)```.*", "$1");
        box.write("action.yml", action);
        box.write(".github/workflows/ci.yml", Files.readString(Path.of(".github/workflows/ci.yml")));
        box.write(".github/workflows/review.yml", workflow.replaceFirst("uses: \\S+/roomyx@\\S+", "uses: ./"));
        box.write(
                ".github/workflows/steps.yml",
                "on: push\njobs:\n  review:\n    runs-on: ubuntu-latest\n"
                        + action.substring(action.indexOf("  steps:"))
                                .replace("inputs.", "vars.")
                                .replaceAll("vars\\.(\\w+)-", "vars.$1_")
                                .indent(2));

        assertThat(workflow).contains("/roomyx@");
        new Programs(box)
                .start(Programs.INTEROP.resolve("forge/bin/actionlint").toString(), "-no-color")
                .finish()
                .ok();
    }

    @Test
    void theActionsScriptPostsAReview() throws Exception {
        String action = Files.readString(Path.of("action.yml"));
        Path script = box.write(
                "../step.sh",
                "cd '" + freshClone() + "'\n"
                        + action.substring(action.indexOf("run: |\n") + "run: |\n".length())
                                .stripIndent());
        Programs programs = new Programs(box);
        programs.environment.putAll(box.environment);
        programs.environment.putAll(Map.of(
                "GITHUB_ACTION_PATH",
                programs.launcher().toRealPath().getParent().getParent().toString(),
                "AGENTS",
                "openai:a openai:b",
                "FAIL_ON",
                "high",
                "MORE",
                "--focus\nmoney; $(false)\n",
                "PULL_REQUEST",
                "1"));

        Outcome step = programs.start("bash", "-eo pipefail", script.toString()).finish();

        assertThat(step.code()).as(step.err()).isEqualTo(2);
        assertThat(github.inline).hasSize(1);
        assertThat(asked().get(0).prompt()).contains("Focus on: money; $(false)");
    }
}
