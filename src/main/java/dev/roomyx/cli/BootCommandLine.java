package dev.roomyx.cli;

import static java.util.Objects.requireNonNullElse;

import dev.roomyx.cli.binding.ArgumentBinder;
import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.cli.flag.ProfileFlags;
import dev.roomyx.cli.host.HostCommands;
import dev.roomyx.cli.server.ClientCommand;
import dev.roomyx.cli.server.McpCommand;
import dev.roomyx.cli.server.ServeCommand;
import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.config.RoomyxProfile;
import dev.roomyx.workspace.CommandEnvironment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * A command line in Spring Boot's own form, such as {@code --spring.profiles.active=room --log=r.jsonl --server.port=0}.
 * Every argument with a dot in its name goes to Boot. The others are the flags of the profile's short command.
 */
final class BootCommandLine {
    private static final String PROFILES = "spring.profiles.active";
    private static final String PROFILES_FLAG = "--" + PROFILES;
    private static final String PROFILES_VARIABLE = "SPRING_PROFILES_ACTIVE";

    private final CommandEnvironment environment;
    private final List<String> bootArguments = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private final List<String> profiles = new ArrayList<>();

    BootCommandLine(List<String> arguments, CommandEnvironment environment) {
        this.environment = environment;
        Deque<String> rest = new ArrayDeque<>(arguments);
        while (!rest.isEmpty()) {
            String argument = rest.remove();
            if (argument.equals(PROFILES_FLAG) && !rest.isEmpty()) {
                argument += "=" + rest.remove();
            }
            if (argument.startsWith(PROFILES_FLAG + "=")) {
                profiles.addAll(split(argument.substring(PROFILES_FLAG.length() + 1)));
                bootArguments.add(argument);
            } else if (isForBoot(argument) && !isOneShotCommand()) {
                bootArguments.add(argument);
            } else {
                words.add(argument);
            }
        }
        if (profiles.isEmpty()) {
            profiles.addAll(split(
                    System.getProperty(PROFILES, requireNonNullElse(environment.variable(PROFILES_VARIABLE), ""))));
        }
    }

    /**
     * Whether the arguments are in this form. A short command never is. {@code SPRING_PROFILES_ACTIVE} counts only if it
     * names one of roomyx's modes, since it is often set for the user's own program.
     */
    static boolean isMeant(List<String> arguments, CommandEnvironment environment) {
        if (!arguments.isEmpty()
                && (!arguments.get(0).startsWith("--") || arguments.get(0).equals("--version"))) {
            return false;
        }
        for (String argument : arguments) {
            if (argument.startsWith("--spring.")) {
                return true;
            }
        }
        String variable = environment.variable(PROFILES_VARIABLE);
        return System.getProperty(PROFILES) != null
                || (variable != null && !RoomyxProfile.among(split(variable)).isEmpty());
    }

    private static List<String> split(String profiles) {
        return Stream.of(profiles.split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static boolean isForBoot(String argument) {
        String name = argument.split("=", 2)[0];
        return name.startsWith("--") && (name.contains(".") || name.equals("--debug") || name.equals("--trace"));
    }

    /** After the {@code cli} profile a whole command may follow, and all that follows is then the command's. */
    private boolean isOneShotCommand() {
        return !words.isEmpty() && !words.get(0).startsWith("-");
    }

    /**
     * Runs the profile until it ends, and returns the exit code.
     *
     * @param withoutContext runs the short command for what starts no context: help, stdio and a one-shot command
     */
    int run(ToIntFunction<List<String>> withoutContext) {
        if (words.isEmpty()) {
            // The profile may come from a file, so it is left to Boot to find.
            ProfileLauncher.withBootArguments(bootArguments).bean(environment).run();
            return 0;
        }
        RoomyxProfile profile = RoomyxProfile.requireOne(profiles);
        if (profile == RoomyxProfile.CLI && isOneShotCommand()) {
            return withoutContext.applyAsInt(words);
        }
        boolean stdio =
                profile == RoomyxProfile.MANAGEMENT && words.stream().anyMatch(word -> word.matches("--stdio(=.*)?"));
        if (stdio || profile == RoomyxProfile.CLI || ArgumentBinder.asksForHelp(words)) {
            return withoutContext.applyAsInt(Stream.concat(shortCommand(profile).stream(), words.stream())
                    .toList());
        }
        CommandSpec.bindFlags(flagsOf(profile), words, environment)
                .run(ProfileLauncher.withBootArguments(bootArguments), environment);
        return 0;
    }

    private static List<String> shortCommand(RoomyxProfile profile) {
        return switch (profile) {
            case ROOM -> List.of("serve");
            case MANAGEMENT -> List.of("mcp");
            case HOST -> List.of("host", "serve");
            case CLIENT -> List.of("client");
            case CLI -> List.of("shell");
        };
    }

    private static Class<? extends ProfileFlags> flagsOf(RoomyxProfile profile) {
        return switch (profile) {
            case ROOM -> ServeCommand.Flags.class;
            case MANAGEMENT -> McpCommand.Flags.class;
            case HOST -> HostCommands.ServeFlags.class;
            case CLIENT -> ClientCommand.Flags.class;
            case CLI -> throw new IllegalArgumentException("The console has no flags");
        };
    }
}
