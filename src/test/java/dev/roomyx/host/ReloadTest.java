package dev.roomyx.host;

import static dev.roomyx.host.ScriptedProvider.done;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ReloadTest extends HostFixture {
    @Test
    void aChangedAgentFinishesItsTurnAndThenResumesWithTheNewSettings() throws IOException {
        box.run("host send desk hold").ok();
        awaitInputs("desk", 1);
        editConfig(
                "'id': 'main', 'provider': 'plugin:scripted'",
                "'id': 'main', 'provider': 'plugin:scripted', 'config': {'key': 'hush'}");

        assertThat(box.run("host reload").ok()).isEqualTo("Changed the agent main.\nReloaded the config.\n");

        eventually(() -> assertThat(livesOf("other")).hasSize(2));
        assertThat(livesOf("desk")).singleElement().matches(life -> !life.closed);
        live("desk").end(done("ok"));
        eventually(() -> assertThat(livesOf("desk")).hasSize(2));
        assertThat(live("desk").briefing.resumeId())
                .isEqualTo(livesOf("desk").get(0).id());
        assertThat(inputsOf("desk")).hasSize(1);
    }

    @Test
    void aNewPriceIsReportedAndRestartsNoAgent() throws IOException {
        live("desk");
        editConfig(
                "'id': 'main', 'provider': 'plugin:scripted'",
                "'id': 'main', 'provider': 'plugin:scripted', 'config': {'price': {'input': 1, 'output': 2}}");

        assertThat(box.run("host reload").ok()).isEqualTo("Changed the agent main.\nReloaded the config.\n");

        box.run("host send desk hello").ok();
        awaitInputs("desk", 1);
        assertThat(livesOf("desk")).hasSize(1);
    }

    @Test
    void dispatchersComeAndGoAndThoseThatStayNoticeNothing() throws IOException {
        live("desk");
        ScriptedProvider.Life removed = live("other");
        editConfig("'id': 'other'", "'id': 'third'");

        assertThat(box.run("host reload").ok())
                .startsWith("Added the dispatcher third.\nRemoved the dispatcher other.\n");

        box.run("host send third hello").ok();
        awaitInputs("third", 1);
        box.run("host send other hello").refused("Unknown dispatcher");
        assertThat(removed.closed).isTrue();
        assertThat(box.run("host reload").ok()).contains("has not changed");
        assertThat(livesOf("desk")).hasSize(1);
    }

    @Test
    void aDispatcherThatMovesStartsANewConversationThere() throws IOException {
        box.run("host send desk hold").ok();
        awaitInputs("desk", 1);
        editConfig("'id': 'desk', 'cwd': '~/project'", "'id': 'desk', 'cwd': '~'");

        box.run("host reload").ok();

        awaitInputs("desk", 2);
        assertThat(live("desk").briefing.directory()).isEqualTo(box.home);
        assertThat(live("desk").briefing.resumeId()).isNull();
    }

    @Test
    void aConfigWithAFaultIsRefusedWhole() throws IOException {
        editConfig("'id': 'other'", "'id': 'third'");
        editConfig("'id': 'desk',", "'id': 'desk', 'approvals': 'always',");

        box.run("host reload").refused("dispatchers[0].approvals", "Nothing was changed");

        assertThat(box.run("host dispatcher list").ok()).contains("other").doesNotContain("third");
    }

    @Test
    void aRuntimeThatATeammateUsesCannotBeTakenAway() throws IOException {
        String mate = call(
                        "desk",
                        "teammate.spawn",
                        "{'name_prefix':'m','prompt':'p','intent':'i','agent_runtime':'hasty'}")
                .string("name");
        editConfig("'id': 'hasty'", "'id': 'renamed'");

        box.run("host reload").refused("\"hasty\"", mate);
    }

    @Test
    void aHigherCapLetsAWaitingTeammateStart() throws IOException {
        configure("\"max_live_runtimes\": 1,");
        box.run("host reload").ok();
        awaitInputs(spawn("desk", "hold"), 1);
        String waiting = spawn("desk", "hold");
        awaitStatus(waiting + " is waiting for 0s: max_live_runtimes is reached");

        configure("\"max_live_runtimes\": 2,");
        box.run("host reload").ok();

        awaitInputs(waiting, 1);
    }
}
