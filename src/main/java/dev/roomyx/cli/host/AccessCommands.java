package dev.roomyx.cli.host;

import dev.roomyx.channel.support.ChatProvider;
import dev.roomyx.channel.support.access.Access;
import dev.roomyx.channel.support.access.AccessFile;
import dev.roomyx.channel.support.access.Pairing;
import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.DispatcherConfig;
import dev.roomyx.text.DisplayWidth;
import dev.roomyx.text.SafeText;
import dev.roomyx.text.Timestamps;
import dev.roomyx.workspace.CommandEnvironment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.shell.core.command.annotation.Argument;
import org.springframework.shell.core.command.annotation.Command;
import org.springframework.shell.core.command.annotation.Option;

/** The commands that say who may speak through a chat service. They work on files, so the host may run or not. */
public final class AccessCommands {
    private static final String PERSON = "A request's code, or a person's id at the chat service.";

    /** One of a dispatcher's chat services, with its access file. */
    private record Service(ChatProvider provider, AccessFile file) {}

    private record User(String id, Service service) {}

    private final CommandEnvironment environment;

    AccessCommands(CommandEnvironment environment) {
        this.environment = environment;
    }

    @Command(
            name = {"host", "access", "list"},
            description = "Show who may write from a chat service, and who asks to.")
    void list(@Argument(index = 0, description = HostCommands.DISPATCHER) String dispatcher, HostFlag flag) {
        List<List<String>> rows = new ArrayList<>();
        for (Service service : servicesOf(dispatcher, flag)) {
            AccessFile file = service.file();
            Access rules = file.rules();
            rows.add(List.of("file", file.path().toString()));
            rows.add(List.of("direct", Access.word(rules.direct())));
            rows.add(
                    List.of("groups", Access.word(rules.group()) + (rules.requireMention() ? ", when mentioned" : "")));
            if (!service.provider().namesOwner() && !rules.owner().isEmpty()) {
                rows.add(List.of("owner", SafeText.line(rules.owner())));
            }
            rules.allowChats().forEach(chat -> rows.add(List.of("chat", SafeText.line(chat))));
            rules.allowUsers().forEach(user -> rows.add(List.of("user", SafeText.line(user))));
            file.pending().forEach(request -> rows.add(List.of("pending", describe(request))));
        }
        environment.out().print(DisplayWidth.table(rows));
    }

    private String describe(Pairing request) {
        String timeLeft = Timestamps.age(environment.clock().instant(), request.expires());
        return SafeText.line(
                request.code() + ": " + request.senderId() + " in " + request.chatId() + ", lapses in " + timeLeft);
    }

    @Command(
            name = {"host", "access", "approve"},
            description = "Let a person write from a chat service.")
    void approve(
            @Argument(index = 0, description = HostCommands.DISPATCHER) String dispatcher,
            @Argument(index = 1, description = PERSON) String person,
            @Option(description = "Also make them the bot's owner, who alone answers its requests.") boolean owner,
            HostFlag flag) {
        User user = find(person, servicesOf(dispatcher, flag));
        ChatProvider provider = user.service().provider();
        if (owner && provider.namesOwner()) {
            throw new RoomyxException(provider.serviceName() + " itself says who owns an app. Leave --owner out.");
        }
        flag.root(environment).prepareStateOf(dispatcher);
        AccessFile file = user.service().file();
        if (owner) {
            file.makeOwner(user.id());
            environment.print("Approved " + user.id() + ", who is now the owner on " + provider.serviceName() + ".");
        } else if (file.approve(user.id())) {
            environment.print("Approved " + user.id() + ".");
        } else {
            environment.print(user.id() + " was approved already.");
        }
    }

    @Command(
            name = {"host", "access", "revoke"},
            description = "Shut a person out, or refuse their request.")
    void revoke(
            @Argument(index = 0, description = HostCommands.DISPATCHER) String dispatcher,
            @Argument(index = 1, description = PERSON) String person,
            HostFlag flag) {
        User user = find(person, servicesOf(dispatcher, flag));
        flag.root(environment).prepareStateOf(dispatcher);
        AccessFile file = user.service().file();
        if (!file.revoke(user.id())) {
            throw new RoomyxException(user.id() + " is neither approved nor waiting. `roomyx host access list "
                    + dispatcher + "` shows who is.");
        }
        environment.print("Revoked " + user.id() + ".");
        if (file.rules().direct() == Access.DirectPolicy.ALL
                || !file.rules().allowChats().isEmpty()) {
            environment.note("Note: anyone is still heard in the chats of allow_chats, and under dm_policy all.");
        }
    }

    /** Finds the person whom a code or an id names. No code has the form of an id, so a lapsed one admits nobody. */
    private static User find(String person, List<Service> services) {
        for (Service service : services) {
            if (service.provider().isUserId(person)) {
                return new User(person, service);
            }
        }
        for (Service service : services) {
            Optional<Pairing> request = service.file().find(person);
            if (request.isPresent()) {
                return new User(request.get().senderId(), service);
            }
            if (service.file().rules().allowUsers().contains(person)) {
                return new User(person, service);
            }
        }
        throw new RoomyxException("\"" + person
                + "\" is neither a user's id nor the code of a waiting request, which lapses after an hour.");
    }

    private List<Service> servicesOf(String dispatcher, HostFlag flag) {
        List<Service> services = new ArrayList<>();
        for (DispatcherConfig.ChannelConfig channel :
                flag.load(environment).dispatcher(dispatcher).channels()) {
            if (channel.provider() instanceof ChatProvider provider) {
                Path state = flag.root(environment).stateOf(dispatcher);
                services.add(new Service(provider, provider.accessFile(state, environment.clock())));
            }
        }
        if (services.isEmpty()) {
            throw new RoomyxException("The dispatcher " + dispatcher
                    + " has no channel of a built-in chat service, and only those have access lists.");
        }
        return services;
    }
}
