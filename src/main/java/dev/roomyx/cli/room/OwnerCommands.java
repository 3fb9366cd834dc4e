package dev.roomyx.cli.room;

import dev.roomyx.cli.binding.CommandHelp;
import dev.roomyx.cli.binding.LogOrId;
import dev.roomyx.cli.binding.ParameterSpec;
import dev.roomyx.cli.flag.ClaimTokenFlag;
import dev.roomyx.cli.flag.RegistryFlag;
import dev.roomyx.cli.flag.ThresholdFlags;
import dev.roomyx.log.CommandKind;
import dev.roomyx.log.GoalEdit;
import dev.roomyx.log.Roster;
import dev.roomyx.owner.Acknowledged;
import dev.roomyx.owner.Order;
import dev.roomyx.owner.Posted;
import dev.roomyx.run.LastRun;
import dev.roomyx.run.OwnerSteering;
import dev.roomyx.run.RunFormat;
import dev.roomyx.workspace.CommandEnvironment;
import dev.roomyx.workspace.Room;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/**
 * The commands for owner commands: {@code room steer} posts one, {@code room commands} lists those that are pending,
 * and {@code room ack} acknowledges one.
 */
public final class OwnerCommands {
    private final CommandEnvironment environment;

    OwnerCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"room", "steer"},
            description = "Tell a room to drop, accept or heed something, or to pause.",
            help =
                    "It posts an owner command. That takes effect when whatever runs the room, its dispatcher, records it in the log.")
    @CommandHelp(
            examples = {
                "roomyx room steer last constraint \"No new vendors\"",
                "roomyx room steer last veto \"Too costly to run\" --target 4"
            },
            commonFlags = {"--target", "--to"})
    int steer(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Argument(
                            index = 1,
                            description =
                                    "veto drops a candidate, accept makes one the answer, constraint adds a rule, and say speaks to the seats. The others are add_participant, goal_edit, pause and resume.")
                    String kind,
            @Argument(
                            index = 2,
                            defaultValue = ParameterSpec.OPTIONAL,
                            description = "The instruction, in words. accept, pause and resume need none.")
                    @Nullable
                    String body,
            @Option(
                            description =
                                    "The number, from `room show`, of the candidate that it is about, or of the question that a say answers.")
                    @Nullable
                    Long target,
            @Option(description = "With say: the one participant who is to answer.") @Nullable String to,
            @Option(description = "With goal_edit: the new goal.") @Nullable String goal,
            ThresholdFlags threshold,
            @Option(description = "With add_participant: the newcomers, as id:Name,id:Name.") @Nullable String add,
            RegistryFlag registry) {
        GoalEdit edit = threshold.edit(goal);
        CommandKind command = CommandKind.parse(kind.replace('-', '_'));
        Order order = new Order(
                command,
                Order.bodyOrDefault(command, body),
                target,
                edit.isEmpty() ? null : edit,
                add == null ? List.of() : Roster.parse(add),
                to);
        Room room = registry.open(environment, log);
        Posted posted = new OwnerSteering(room).post(order);
        environment.printJson(posted);
        if (posted.status() == Posted.Status.REFUSED) {
            environment.note("The dispatcher refused the command: " + posted.reason());
            return 1;
        }
        if (posted.status() == Posted.Status.QUEUED && room.log().hasDispatcher()) {
            environment.note("The command is posted, and takes effect as soon as the room's dispatcher records it.");
        } else if (posted.status() == Posted.Status.QUEUED && LastRun.hasEnded(room.log())) {
            String goOn = RunFormat.of(room.log()).command();
            environment.note("The run has ended. The command takes effect when you continue it, as with `roomyx " + goOn
                    + " --continue --log " + room.id() + "`.");
        }
        return 0;
    }

    @Command(
            name = {"room", "commands"},
            description = "Print the commands from `room steer` that wait, as JSON.")
    void commands(@Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log, RegistryFlag registry) {
        environment.printJson(registry.open(environment, log).pending());
    }

    @Command(
            name = {"room", "ack"},
            description = "Mark a command from `room steer` as dealt with.",
            help = "With --record it is safe to repeat: the command is written once.")
    void ack(
            @Argument(index = 0, description = AppendCommand.LOG) @LogOrId Path log,
            @Argument(index = 1, description = "The command's id, from `room commands`.") String id,
            @Option(description = "Also write the command into the log, where it takes effect.") boolean record,
            ClaimTokenFlag tokenFlag,
            RegistryFlag registry) {
        Room room = registry.open(environment, log);
        if (record) {
            environment.printJson(room.recordAndAck(
                    id, () -> room.workspace().guard().lock(room.log(), tokenFlag.token(environment))));
        } else {
            room.ack(id);
            environment.printJson(new Acknowledged(id, null));
        }
    }
}
