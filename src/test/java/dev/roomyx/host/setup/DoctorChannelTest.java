package dev.roomyx.host.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.channel.Channel;
import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.ChannelProvider;
import dev.roomyx.channel.Inbound;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.install.Finding;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.testing.Outcome;
import dev.roomyx.text.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** What {@code host doctor} says of a plugin's channel, and what it leaves alone. */
class DoctorChannelTest extends OperatorFixture {
    private static final List<String> EVENTS = new CopyOnWriteArrayList<>();
    private static volatile Consumer<ChannelHost> onOpen = host -> {};
    private static volatile Runnable onExamine = () -> {};
    private static volatile @Nullable String problem;

    /** The plugin, which does what the test has set. */
    public static final class Pager implements ChannelProvider, Channel {
        @Override
        public String id() {
            return "plugin:pager";
        }

        @Override
        public void check(JsonObject config) {}

        @Override
        public List<Finding> examine(JsonObject config, Path stateFolder) {
            onExamine.run();
            return List.of();
        }

        @Override
        public Channel open(JsonObject config, ChannelHost host) {
            EVENTS.add("open");
            onOpen.accept(host);
            return this;
        }

        @Override
        public JsonObject reply(String chatId, String text, @Nullable String messageId) {
            return new JsonObject();
        }

        @Override
        public boolean claims(String chatId) {
            return false;
        }

        @Override
        public @Nullable String problem() {
            return problem;
        }

        @Override
        public void close() {
            EVENTS.add("close");
        }
    }

    @BeforeEach
    void installPlugin() throws IOException {
        EVENTS.clear();
        onOpen = host -> {};
        onExamine = () -> {};
        problem = null;
        Path jar = Files.createDirectories(root.resolve("plugins")).resolve("pager.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("META-INF/services/" + ChannelProvider.class.getName()));
            zip.write(Pager.class.getName().getBytes(UTF_8));
        }
        configure("pager");
    }

    private void configure(String channel) throws IOException {
        Files.writeString(root.resolve("config.json"), """
                {"agents": [{"id": "main", "provider": "plugin:scripted"}],
                 "dispatchers": [{"id": "desk", "cwd": "~/project", "agentRuntime": "main",
                                  "channels": [{"id": "%s", "provider": "plugin:pager"}]}]}
                """.formatted(channel));
    }

    private ConfigurableApplicationContext startHost() {
        return ProfileLauncher.isolated(RoomyxProfile.HOST)
                .bean(box.commandEnvironment())
                .bean(box.clock)
                .start();
    }

    private void assertFails(String cause) {
        Outcome doctor = box.run("host doctor");
        assertThat(doctor.out())
                .containsPattern("fail +Channel desk/pager.*" + cause)
                .contains("Database");
        assertThat(doctor.code()).isEqualTo(1);
    }

    private static void refuseToken() {
        throw new IllegalStateException("token refused");
    }

    @Test
    void aChannelThatDoesNotOpenFails() {
        onOpen = host -> refuseToken();
        assertFails("token refused");

        onOpen = host -> {
            throw new NoClassDefFoundError("com/example/Sdk");
        };
        assertFails("NoClassDefFoundError: com/example/Sdk");
    }

    @Test
    void aCheckThatThrowsIsAFinding() {
        onExamine = DoctorChannelTest::refuseToken;

        assertFails("token refused");
    }

    @Test
    void aTrialSeesTheOperatorsFilesAndChangesNone() throws IOException {
        AtomicFile.at(root.resolve("state/desk/cursor")).write("7");
        onOpen = host -> {
            EVENTS.add(Utf8.read(host.stateFolder().resolve("cursor"), 1));
            AtomicFile.at(host.stateFolder().resolve("cursor")).write("8");
            AtomicFile.at(host.cacheFile("pager/a")).write("a");
            host.records("seen").put("a", new JsonObject());
            EVENTS.addAll(host.records("seen").all().keySet());
        };
        Path state = root.resolve("state");

        assertThat(box.run("host doctor").ok()).containsPattern("ok +Channel desk/pager");

        assertThat(EVENTS).containsExactly("open", "7", "a", "close");
        assertThat(state.resolve("desk/cursor")).hasContent("7");
        assertThat(state.toFile().list()).containsExactly("desk");
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("config.json", "plugins", "state");
    }

    @Test
    void aTrialTakesNoMessage() {
        onOpen = host -> {
            host.deliver(new Inbound("1", Map.of("chat_id", "pager"), "hello", null));
            EVENTS.add("acknowledged");
        };

        assertThat(box.run("host doctor").ok()).containsPattern("ok +Channel desk/pager");
        assertThat(EVENTS).containsExactly("open");
    }

    @Test
    void aRunningHostIsAskedAndKeepsItsConnection() throws IOException {
        try (ConfigurableApplicationContext host = startHost()) {
            assertThat(box.run("host doctor").ok())
                    .containsPattern("ok +Channel desk/pager")
                    .contains("is sound");
            problem = "signed out";
            assertFails("signed out");
            configure("renamed");
            assertThat(box.run("host doctor").ok()).containsPattern("warn +Channel desk/renamed");

            assertThat(EVENTS).containsExactly("open");
        }
    }

    @Test
    void aChannelThatTheRunningHostCouldNotOpenFails() {
        onOpen = host -> refuseToken();
        try (ConfigurableApplicationContext host = startHost()) {
            assertFails("token refused");
        }
    }

    @Test
    void aHostThatDoesNotAnswerYetIsNotCompetedWith() throws IOException {
        Path lock = Files.createDirectories(root.resolve("state")).resolve("host.lock");
        try (OsLock starting = OsLock.tryAcquire(lock, Duration.ZERO)) {
            assertThat(box.run("host doctor").ok()).containsPattern("warn +Channel desk/pager");
        }
        assertThat(EVENTS).isEmpty();
    }
}
