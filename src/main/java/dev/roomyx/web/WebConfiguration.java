package dev.roomyx.web;

import dev.roomyx.host.HostProperties;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.install.Machine;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.SharedLock;
import dev.roomyx.registry.ProjectLayout;
import dev.roomyx.run.LogFolder;
import dev.roomyx.run.RunEnvironment;
import dev.roomyx.run.RunService;
import dev.roomyx.run.launch.DetachedLauncher;
import dev.roomyx.text.RandomTokens;
import dev.roomyx.text.Utf8;
import dev.roomyx.web.access.WebAccess;
import dev.roomyx.web.page.WebProfile;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.RoomService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** The pages. It scans this package and those below it for their controllers and services. */
@WebProfile
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties({WebProperties.class, HostProperties.class})
@ComponentScan
class WebConfiguration {

    @Bean
    HostRoot hostRoot(HostProperties properties, CommandEnvironment environment) {
        return properties.locate(environment);
    }

    @Bean
    LogFolder logFolder(CommandEnvironment environment) {
        return new LogFolder(environment);
    }

    @Bean
    RunService runService(RoomService rooms, LogFolder folder, CommandEnvironment environment) {
        return new RunService(rooms, folder, RunEnvironment.of(environment).withNotes(note -> {}));
    }

    @Bean
    DetachedLauncher detachedLauncher(RoomService rooms, Machine machine, CommandEnvironment environment) {
        return new DetachedLauncher(rooms.workspace(), machine, environment.variables());
    }

    /** The key lies in the home folder, since agents may read the project. */
    @Bean
    WebAccess webAccess(CommandEnvironment environment, Clock clock) {
        Path file = ProjectLayout.privateIn(environment.home()).directory().resolve("web.key");
        try (SharedLock lock = SharedLock.acquireCreatingDirectories(file)) {
            if (!Files.exists(file) || Utf8.read(file, 1).isBlank()) {
                AtomicFile.at(file).ownerOnly().write(RandomTokens.token() + "\n");
            }
            return new WebAccess(
                    Utf8.read(file, 1).strip(), environment.project().root(), clock);
        }
    }
}
