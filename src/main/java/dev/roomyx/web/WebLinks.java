package dev.roomyx.web;

import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.platform.process.Browser;
import dev.roomyx.web.access.WebAccess;
import dev.roomyx.workspace.CommandEnvironment;
import org.springframework.stereotype.Component;

/** Gives the user the way into the pages. */
@Component
final class WebLinks {
    private final WebAccess access;
    private final ServerPorts ports;
    private final WebProperties properties;
    private final CommandEnvironment environment;

    WebLinks(WebAccess access, ServerPorts ports, WebProperties properties, CommandEnvironment environment) {
        this.access = access;
        this.ports = ports;
        this.properties = properties;
        this.environment = environment;
    }

    /** Opens a page in the browser if the settings say so, and returns the line that gives its link. */
    String offer(String page) {
        if (properties.open()) {
            Browser.open(ports.mcpUrl().resolve(access.oneTimeLink(page)), environment.variables());
        }
        return "roomyx web is at " + ports.mcpUrl().resolve(access.link(page));
    }
}
