package dev.roomyx.mcp;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.registry.AccessToken;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Who may call a server, and how it spells its tools. Its address and port are Boot's own settings.
 *
 * @param acknowledgeNonLoopback Allows an address that other machines can reach. It implies require-token.
 * @param requireToken Demands a bearer token: ROOMYX_TOKEN, or one that is made beside the registry.
 * @param toolNames How the list of tools spells their names. Some clients reject dots.
 */
@ConfigurationProperties("roomyx.http")
public record HttpProperties(
        boolean acknowledgeNonLoopback,
        boolean requireToken,
        @DefaultValue("dotted") ToolNames toolNames) {

    /**
     * The options of a server with these settings.
     *
     * @param addresses the address that it listens on, followed by Actuator's if that has another
     * @throws RoomyxException if other machines could reach an address, and that is not acknowledged
     */
    public HttpOptions toOptions(List<String> addresses, int port, AccessToken token) {
        List<String> exposed = addresses.stream()
                .filter(address -> !HttpOptions.isLoopback(address))
                .toList();
        if (!exposed.isEmpty() && !acknowledgeNonLoopback) {
            throw new RoomyxException(
                    "The address " + exposed.get(0) + " is not loopback, so other machines could reach the"
                            + " server. Pass --acknowledge-non-loopback if you mean that.");
        }
        boolean needsToken = requireToken || !exposed.isEmpty();
        return new HttpOptions(addresses.get(0), port, needsToken ? token.findOrCreate() : null, toolNames);
    }
}
