package dev.roomyx.cli;

import static java.util.Objects.requireNonNull;

import dev.roomyx.cli.binding.ClassFileAnnotations;
import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.cli.host.AccessCommands;
import dev.roomyx.cli.host.HostAgentCommands;
import dev.roomyx.cli.host.HostApprovalCommands;
import dev.roomyx.cli.host.HostCommands;
import dev.roomyx.cli.host.HostInputCommands;
import dev.roomyx.cli.host.HostJobCommands;
import dev.roomyx.cli.host.HostServiceCommands;
import dev.roomyx.cli.host.HostTeamCommands;
import dev.roomyx.cli.host.HostTeammateCommands;
import dev.roomyx.cli.host.HostUsageCommand;
import dev.roomyx.cli.host.LocalChatCommands;
import dev.roomyx.cli.host.OnboardCommand;
import dev.roomyx.cli.room.AppendCommand;
import dev.roomyx.cli.room.ClaimCommands;
import dev.roomyx.cli.room.DeleteCommand;
import dev.roomyx.cli.room.GoalCommands;
import dev.roomyx.cli.room.HistoryCommands;
import dev.roomyx.cli.room.OwnerCommands;
import dev.roomyx.cli.room.ReadCommands;
import dev.roomyx.cli.room.RegistryCommands;
import dev.roomyx.cli.room.RepairCommands;
import dev.roomyx.cli.room.SeatCommands;
import dev.roomyx.cli.room.StopCommand;
import dev.roomyx.cli.room.UsageCommand;
import dev.roomyx.cli.room.VerdictCommands;
import dev.roomyx.cli.run.AgentsCommand;
import dev.roomyx.cli.run.AskCommand;
import dev.roomyx.cli.run.ConvenedCommand;
import dev.roomyx.cli.run.DemoCommand;
import dev.roomyx.cli.run.EvalCommand;
import dev.roomyx.cli.run.ReviewCommand;
import dev.roomyx.cli.run.RunCommand;
import dev.roomyx.cli.server.ClientCommand;
import dev.roomyx.cli.server.McpCommand;
import dev.roomyx.cli.server.ServeCommand;
import dev.roomyx.cli.server.WebCommand;
import dev.roomyx.cli.setup.InitCommands;
import dev.roomyx.cli.setup.PersonaCommands;
import dev.roomyx.cli.setup.SkillCommand;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Command;

/** All the commands. A lookup stops at the first class that has the command, so the busiest classes come first. */
public final class CommandCatalog {
    private static final List<Class<?>> CLASSES = List.of(
            AppendCommand.class,
            ReadCommands.class,
            OwnerCommands.class,
            ClaimCommands.class,
            GoalCommands.class,
            VerdictCommands.class,
            SeatCommands.class,
            RepairCommands.class,
            StopCommand.class,
            DeleteCommand.class,
            McpCommand.class,
            ServeCommand.class,
            RegistryCommands.class,
            HistoryCommands.class,
            UsageCommand.class,
            ClientCommand.class,
            WebCommand.class,
            DemoCommand.class,
            AskCommand.class,
            ReviewCommand.class,
            RunCommand.class,
            EvalCommand.class,
            AgentsCommand.class,
            LocalChatCommands.class,
            HostCommands.class,
            HostAgentCommands.class,
            HostApprovalCommands.class,
            HostInputCommands.class,
            HostJobCommands.class,
            HostTeammateCommands.class,
            HostUsageCommand.class,
            HostTeamCommands.class,
            AccessCommands.class,
            HostServiceCommands.class,
            OnboardCommand.class,
            InitCommands.class,
            SkillCommand.class,
            PersonaCommands.class,
            ShellCommands.class,
            ConvenedCommand.class,
            CdsTrainingCommand.class);

    private CommandCatalog() {}

    /** Those that the help lists, by name. */
    public static List<CommandSpec> visible() {
        return CLASSES.stream()
                .flatMap(type -> declaredIn(type).stream())
                .filter(spec -> !spec.isHidden())
                .sorted(Comparator.comparing(CommandSpec::name))
                .toList();
    }

    /** The visible commands that have more words after these, by name. */
    static List<CommandSpec> under(String words) {
        return under(words, visible());
    }

    /** The commands that have more words after this one's name. They share its class, so no other class is read. */
    static List<CommandSpec> subcommandsOf(CommandSpec command) {
        return under(command.name(), declaredIn(command.declaringClass()));
    }

    private static List<CommandSpec> under(String words, List<CommandSpec> commands) {
        return commands.stream()
                .filter(spec -> spec.name().startsWith(words + " "))
                .sorted(Comparator.comparing(CommandSpec::name))
                .toList();
    }

    /** The command that the arguments begin with; of two, the one with more words. Those two must share a class. */
    public static @Nullable CommandSpec find(List<String> arguments) {
        for (Class<?> type : CLASSES) {
            CommandSpec best = null;
            for (CommandSpec spec : declaredIn(type)) {
                List<String> words = spec.words();
                if (words.equals(arguments.subList(0, Math.min(words.size(), arguments.size())))
                        && (best == null || words.size() > best.words().size())) {
                    best = spec;
                }
            }
            if (best != null) {
                return best;
            }
        }
        return null;
    }

    private static List<CommandSpec> declaredIn(Class<?> type) {
        List<CommandSpec> specs = new ArrayList<>();
        for (Method method : type.getDeclaredMethods()) {
            ClassFileAnnotations.Values command = ClassFileAnnotations.on(method, Command.class);
            if (command != null) {
                specs.add(new CommandSpec(method, command));
            }
        }
        return specs;
    }

    /** For each run of command words, the words and flags that may follow it. */
    public static Map<String, Set<String>> completions() {
        Map<String, Set<String>> following = new TreeMap<>();
        for (CommandSpec spec : visible()) {
            List<String> words = spec.words();
            for (int i = 0; i < words.size(); i++) {
                following
                        .computeIfAbsent(String.join(" ", words.subList(0, i)), prefix -> new TreeSet<>())
                        .add(words.get(i));
            }
            Set<String> flags = following.computeIfAbsent(spec.name(), prefix -> new TreeSet<>());
            flags.add("--help");
            spec.parameters().stream()
                    .filter(parameter -> !parameter.isPositional())
                    .forEach(parameter -> flags.add(parameter.name()));
        }
        Set<String> firstWords = requireNonNull(following.get(""));
        Set<String> topics = new TreeSet<>(firstWords);
        topics.add("--all");
        following.put("help", topics);
        firstWords.add("help");
        return following;
    }
}
