package dev.roomyx.cli.console;

import dev.roomyx.cli.CommandCatalog;
import dev.roomyx.cli.CommandLine;
import dev.roomyx.cli.binding.CommandSpec;
import org.springframework.beans.factory.BeanRegistrar;
import org.springframework.beans.factory.BeanRegistry;
import org.springframework.core.env.Environment;
import org.springframework.shell.core.command.Command;

/** Registers a Spring Shell {@link Command} bean for each {@code @Command} method, and one for {@code help}. */
final class ConsoleCommandRegistrar implements BeanRegistrar {
    static final String HELP = "help";

    @Override
    public void register(BeanRegistry beans, Environment environment) {
        register(beans, HELP, "List the commands, or explain one.");
        for (CommandSpec spec : CommandCatalog.visible()) {
            register(beans, spec.name(), spec.description());
        }
    }

    private static void register(BeanRegistry beans, String name, String description) {
        beans.registerBean(
                "command " + name,
                Command.class,
                bean -> bean.supplier(
                        context -> new ConsoleCommand(name, description, context.bean(CommandLine.class))));
    }
}
