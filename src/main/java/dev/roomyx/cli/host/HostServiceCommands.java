package dev.roomyx.cli.host;

import dev.roomyx.cli.setup.InitCommands;
import dev.roomyx.host.config.HostConfig;
import dev.roomyx.host.setup.HostDoctor;
import dev.roomyx.host.setup.HostServiceInstaller;
import dev.roomyx.host.setup.HostUninstaller;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import java.util.List;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands that check the host, run it as a service, and remove it. */
public final class HostServiceCommands {
    private final CommandEnvironment environment;

    HostServiceCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    private HostServiceInstaller service(HostFlag flag) {
        return new HostServiceInstaller(
                flag.root(environment), environment.machine(), environment.variables(), System.getProperty("os.name"));
    }

    @Command(
            name = {"host", "doctor"},
            description = "Check the host's set-up, and say how to mend it.",
            help =
                    "It checks the config, permissions, providers, database and service. The exit code is 1 if something will fail.")
    int doctor(HostFlag flag) {
        HostDoctor doctor = new HostDoctor(
                flag.root(environment),
                service(flag),
                environment.home(),
                environment.variables(),
                dispatcher -> flag.client(environment).dispatcher(dispatcher));
        return InitCommands.report(environment, doctor.examine());
    }

    @Command(
            name = {"host", "service", "install"},
            description = "Start the host now and at each login.",
            help =
                    "It uses systemd or launchd. The service gets your PATH, proxies and certificates, and no other variable, so an agent that needs a key must have it in the extra_env of its config.")
    void install(@Option(description = "Print the service's file, and change nothing.") boolean print, HostFlag flag) {
        HostConfig config = flag.load(environment);
        HostServiceInstaller service = service(flag);
        if (print) {
            environment.out().print(service.definition(config));
            return;
        }
        Path backup = service.install(config);
        environment.print(
                "Installed and started " + service.file() + (backup == null ? "" : " (backup: " + backup + ")")
                        + "\nIn a few seconds, `roomyx host status` shows it.");
    }

    @Command(
            name = {"host", "service", "restart"},
            description = "Restart the service, as after an upgrade.")
    void restart(HostFlag flag) {
        // Check the config first, so that a faulty one does not take the running host down.
        flag.load(environment);
        service(flag).restart();
        environment.print("Restarted the service.");
    }

    @Command(
            name = {"host", "service", "uninstall"},
            description = "Stop and remove the service.",
            help = "The config and the state stay.")
    void removeService(HostFlag flag) {
        HostServiceInstaller service = service(flag);
        if (service.uninstall()) {
            environment.print("Removed " + service.file());
        } else {
            environment.print(
                    "No service is installed for " + flag.root(environment).directory() + ".");
        }
    }

    @Command(
            name = {"host", "uninstall"},
            description = "Remove the service, the config and all state.",
            help = "The dispatchers' folders and the agents' own homes stay.")
    void uninstall(
            @Option(description = "Do it. Without this, it only says what it would remove.") boolean yes,
            HostFlag flag) {
        HostUninstaller uninstaller =
                new HostUninstaller(flag.root(environment), service(flag), environment.home(), environment.variables());
        List<Path> targets = uninstaller.targets();
        if (targets.isEmpty()) {
            environment.print("Nothing to remove.");
            return;
        }
        if (yes) {
            uninstaller.apply();
            targets.forEach(target -> environment.print("Removed " + target));
        } else {
            targets.forEach(target -> environment.print("Would remove " + target));
            environment.print("Nothing was changed. Pass --yes to do it.");
        }
    }
}
