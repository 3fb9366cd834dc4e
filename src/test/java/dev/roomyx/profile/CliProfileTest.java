package dev.roomyx.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.cli.CommandCatalog;
import dev.roomyx.cli.binding.CommandSpec;
import dev.roomyx.mcp.ServerPorts;
import io.micrometer.core.instrument.MeterRegistry;
import io.modelcontextprotocol.server.McpStatelessSyncServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.shell.core.command.Command;
import org.springframework.shell.core.command.CommandArgument;
import org.springframework.shell.core.command.CommandContext;
import org.springframework.shell.core.command.CommandRegistry;
import org.springframework.shell.core.command.ParsedInput;
import org.springframework.test.context.ActiveProfiles;

@SpringBootTest(webEnvironment = WebEnvironment.NONE)
@ActiveProfiles("cli")
class CliProfileTest extends ProfileFixture {
    @Test
    void eachCommandIsABeanAndNothingIsServed() throws Exception {
        assertThat(context.getBeansOfType(Command.class).values())
                .extracting(Command::getName)
                .containsAll(
                        CommandCatalog.visible().stream().map(CommandSpec::name).toList());
        assertLacks(ServerPorts.class, McpStatelessSyncServer.class, MeterRegistry.class);

        List<CommandArgument> words = Stream.of("room", "new", "made.jsonl", "--goal", "two words")
                .map(word -> CommandArgument.with().value(word).build())
                .toList();
        CommandRegistry commands = context.getBean(CommandRegistry.class);
        ParsedInput line = new ParsedInput("room new", List.of(), List.of(), words);
        commands.getCommandByName("room new").execute(new CommandContext(line, commands, null, null));
        assertThat(box.read("made.jsonl")).contains("two words");
    }
}
