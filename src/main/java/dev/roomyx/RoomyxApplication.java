package dev.roomyx;

import dev.roomyx.cli.CommandLine;
import dev.roomyx.platform.process.ProgramArguments;
import dev.roomyx.workspace.CommandEnvironment;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/**
 * The application. Its profile chooses the mode: {@code room}, {@code management}, {@code host}, {@code client} or
 * {@code cli}. A short command such as {@code roomyx serve} names the profile for you.
 */
@SpringBootApplication(
        proxyBeanMethods = false,
        // The other packages hold no component, and reading their classes would slow every start.
        scanBasePackages = {
            "dev.roomyx.config",
            "dev.roomyx.mcp",
            "dev.roomyx.room",
            "dev.roomyx.management",
            "dev.roomyx.web",
            "dev.roomyx.client",
            "dev.roomyx.cli.console",
            "dev.roomyx.host"
        })
// Boot would read every class below this one in search of Jackson mix-ins, of which roomyx has none.
@AutoConfigurationPackage(basePackages = "dev.roomyx.config")
public final class RoomyxApplication {
    private RoomyxApplication() {}

    /** The command line starts the Spring context, since one-shot commands and {@code mcp --stdio} must do without one. */
    public static void main(String[] arguments) {
        int code = new CommandLine(CommandEnvironment.ofThisProcess()).run(ProgramArguments.of(arguments));
        // From JDK 21 System.exit searches every jar for a logger, which takes a quarter of a command's time.
        if (code != 0 || Thread.activeCount() > 1) {
            System.exit(code);
        }
    }
}
