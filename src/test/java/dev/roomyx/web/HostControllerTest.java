package dev.roomyx.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.containsString;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.content;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.host.HostProperties;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.run.LogFolder;
import dev.roomyx.testing.Sandbox;
import dev.roomyx.web.catalog.HostedLogs;
import dev.roomyx.web.catalog.RoomCatalog;
import dev.roomyx.web.catalog.RoomSummaries;
import dev.roomyx.web.host.HostController;
import dev.roomyx.web.page.PageAdvice;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomService;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.webmvc.test.autoconfigure.AutoConfigureMockMvc;
import org.springframework.boot.webmvc.test.autoconfigure.WebMvcTest;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.ActiveProfiles;
import org.springframework.test.context.bean.override.convention.TestBean;
import org.springframework.test.web.servlet.MockMvc;

/** The host's controller and its templates alone, against a host in this JVM. {@link WebAccessTest} covers the filters. */
@WebMvcTest(HostController.class)
@AutoConfigureMockMvc(addFilters = false)
@Import({HostController.class, PageAdvice.class, TemplateConfiguration.class})
@ActiveProfiles({"management", "web"})
@DirtiesContext
class HostControllerTest {
    private static Sandbox box;

    @Autowired
    private MockMvc mvc;

    @TestBean
    private CommandEnvironment environment;

    @TestBean
    private HostRoot root;

    @TestBean
    private RoomSummaries summaries;

    @TestBean
    private Clock clock;

    @BeforeAll
    static void configureHost(@TempDir Path folder) throws IOException {
        box = new Sandbox(folder);
        box.write("../.roomyx/host/config.json", """
                {"agents": [{"id": "main", "provider": "builtin:claude-code", "config": {"bin": "no-such-program"}}],
                 "dispatchers": [{"id": "desk", "cwd": "~/project", "agentRuntime": "main"}]}""");
    }

    static CommandEnvironment environment() {
        return box.commandEnvironment();
    }

    static RoomSummaries summaries() {
        RoomService rooms = new RoomService(box.workspace());
        return new RoomSummaries(
                new RoomCatalog(rooms, new LogFolder(environment()), environment(), new HostedLogs(root())), rooms);
    }

    static Clock clock() {
        return Clock.systemUTC();
    }

    static HostRoot root() {
        return new HostProperties(null, null).locate(environment());
    }

    @Test
    void withoutAHostThePageSaysHowToStartOneAndAnActionSaysWhyItFails() throws Exception {
        mvc.perform(get("/host")).andExpect(content().string(containsString("roomyx host serve")));
        mvc.perform(post("/host/agents/desk/desk/reset"))
                .andExpect(status().is(422))
                .andExpect(content().string(containsString("No host is running")));
    }

    @Test
    void aRunningHostShowsItsAgentsAndBothSidesOfTheChatAsText() throws Exception {
        try (ConfigurableApplicationContext host =
                ProfileLauncher.isolated(RoomyxProfile.HOST).bean(environment()).start()) {
            assertThat(host.isRunning()).isTrue();
            mvc.perform(post("/host/chat/desk").param("text", "<b>hello</b> *all*"))
                    .andExpect(status().isOk());

            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(mvc.perform(get("/host/chat/desk"))
                                    .andReturn()
                                    .getResponse()
                                    .getContentAsString())
                            .containsSubsequence("&lt;b&gt;hello", "*all*", "desk cannot start"));
            mvc.perform(get("/host")).andExpect(content().string(containsString("/host/agents/desk/desk/interrupt")));
            mvc.perform(post("/host/approvals/ap-1").param("approved", "true"))
                    .andExpect(status().is(422))
                    .andExpect(content().string(containsString("No request")));
        }
    }
}
