package dev.roomyx;

import dev.roomyx.cli.CommandLine;
import dev.roomyx.platform.process.ProgramArguments;
import dev.roomyx.workspace.CommandEnvironment;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.TypeExcludeFilter;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.FilterType;

/**
 * The application. Its profile chooses the mode: {@code room}, {@code management}, {@code host}, {@code client} or
 * {@code cli}. A short command such as {@code roomyx serve} names the profile for you.
 */
@SpringBootApplication(proxyBeanMethods = false)
// This finds only the configurations. A profile's configuration scans that profile's package, so that no start reads
// the
// classes of another profile, or gets its beans.
@ComponentScan(
        resourcePattern = "**/*Configuration.class",
        excludeFilters = @Filter(type = FilterType.CUSTOM, classes = TypeExcludeFilter.class))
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
