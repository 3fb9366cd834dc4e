package dev.roomyx.host.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.FakeFeishu;
import dev.roomyx.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OnboardTest extends OperatorFixture {
    @Test
    void flagsMakeAPrivateConfigThatTheDoctorPasses() throws Exception {
        try (FakeFeishu feishu = new FakeFeishu()) {
            box.write("app.json", "\uFEFF" + feishu.config() + "\r\n");
            assertThat(box.run(
                                    ONBOARD
                                            + " --channel chat=feishu --channel-config-json chat=@app.json --agent-config-json main={\"model\":\"m\"}")
                            .ok())
                    .contains("sandbox_mode)? workspace-write", "Wrote " + root.resolve("config.json"))
                    .doesNotContain(FakeFeishu.SECRET);
            assertThat(root.resolve("config.json"))
                    .content()
                    .contains(FakeFeishu.SECRET, "\"model\": \"m\"", "\"sandbox_mode\": \"workspace-write\"");
            assertThat(box.dir.resolve("work")).isDirectory();

            Map<Path, String> before = files();
            assertThat(box.run("host doctor").ok())
                    .contains(
                            "codex-cli 9.9",
                            "bot: Desk",
                            FakeFeishu.OWNER,
                            "0 users",
                            "Permissions: for you only",
                            "none is installed");
            assertThat(files()).isEqualTo(before);
        }
    }

    @Test
    void theDoctorNamesWhatWillFailAndWhatIsExposed() throws IOException {
        assertThat(box.run("host doctor").out()).contains("roomyx host onboard");
        box.run(
                        ONBOARD
                                + " --agent second=claude-code --agent-config-json main={\"extra_env\":{\"MY_KEY\":\"hush-1\"}}")
                .ok();
        program("codex", "echo broken $MY_KEY; exit 3");
        Files.setPosixFilePermissions(root.resolve("config.json"), PosixFilePermissions.fromString("rw-r--r--"));
        Outcome doctor = box.run("host doctor");
        assertThat(doctor.code()).isEqualTo(1);
        assertThat(doctor.out())
                .contains(
                        "Agent main: `codex --version` failed: broken [hidden]",
                        "Agent second: Cannot find the program claude",
                        "other users can open");
    }

    @Test
    void anExistingConfigIsReplacedOnlyWhenAskedAndThenBackedUp() throws IOException {
        box.write("../.roomyx/host/config.json", "mine");
        box.run(ONBOARD + " --yes").refused("exists", "--force");
        assertThat(root.resolve("config.json")).hasContent("mine");
        assertThat(Path.of(box.run(ONBOARD + " --force").ok().replaceFirst("(?s).*backup: (.*?)\\).*", "$1")))
                .hasContent("mine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --channel c=feishu                                                    | (app_id) is missing
        --channel c=feishu --channel-config-json c={"app_secret":hush}        | A word has no quotes
        --channel-config-json c={"app_secret":"hush"}                         | names an id that no --channel has
        --channel c=feishu --channel-config-json {"app_secret":"hush"}        | takes id=<value>
        --channel c=npm:x                                                     | is an npm package
        --agent-config-json main={"bim":"hush"}                               | agents[0].config: the key "bim" is unknown
        --channel c=feishu --channel-config-json c={"app_id":"a","app_secret":"hush","domain":"http://example.com"} | would expose the secret
        """)
    void badFlagsAreRefusedWithoutASecretOrAFile(String flags, String reason) throws IOException {
        Map<Path, String> before = files();
        Outcome outcome = box.run(ONBOARD + " " + flags);
        outcome.refused(reason);
        assertThat(outcome.toString()).doesNotContain("hush");
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void approvalsAreAskedUnlessTheOperatorDeclinesThem() {
        assertThat(box.run(ONBOARD + " --yes").ok())
                .contains("(approvals)? ask")
                .doesNotContain("Nobody answers");
        assertThat(root.resolve("config.json"))
                .content()
                .contains("\"approvals\": \"ask\"")
                .doesNotContain("approval_policy");

        assertThat(box.run(ONBOARD + " --force --approvals decline").ok()).contains("Nobody answers");
        box.run(ONBOARD + " --force --approvals allow").refused("ask", "decline");
        assertThat(root.resolve("config.json")).content().contains("\"approvals\": \"decline\"");
    }
}
