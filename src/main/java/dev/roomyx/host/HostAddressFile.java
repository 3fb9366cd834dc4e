package dev.roomyx.host;

import dev.roomyx.host.config.HostRoot;
import dev.roomyx.json.JsonObject;
import dev.roomyx.mcp.ServerPorts;
import dev.roomyx.platform.files.AtomicFile;
import dev.roomyx.platform.files.FileNames;
import org.springframework.stereotype.Component;

/** The file that tells the {@code roomyx host} commands where the running host listens, and with which token. */
@Component
record HostAddressFile(HostRoot root, ServerPorts ports, AgentTokens tokens) {
    void write() {
        JsonObject address =
                new JsonObject().put("url", ports.mcpUrl().toString()).put("token", tokens.operatorToken());
        AtomicFile.at(root.address()).ownerOnly().write(address.toString());
    }

    void delete() {
        FileNames.delete(root.address());
    }
}
