package dev.roomyx.host.setup;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.host.config.DispatcherConfig.ChannelConfig;
import dev.roomyx.host.config.HostRoot;
import dev.roomyx.install.Finding;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.OsLock;
import dev.roomyx.text.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Checks a channel with its provider's own checks, and finds out whether a plugin's channel opens. A running host is
 * asked that, since a second connection could take the host's place at the chat service. It is
 * also asked for the problems of a built-in channel.
 *
 * @param statusOf asks the running host for the status of the dispatcher with an id
 */
record ChannelCheck(HostRoot root, Map<String, String> environment, Function<String, JsonObject> statusOf) {
    List<Finding> run(String dispatcher, ChannelConfig channel) {
        String subject = "Channel " + dispatcher + "/" + channel.id();
        List<Finding> findings = new ArrayList<>();
        try {
            for (Finding found : channel.provider().examine(channel.config(), root.stateOf(dispatcher))) {
                findings.add(
                        new Finding(found.level(), subject + ", " + found.subject(), found.detail(), found.remedy()));
            }
        } catch (RuntimeException | LinkageError e) {
            findings.add(Finding.fail(subject, "its own check failed: " + ChannelTrial.describe(e), ""));
        }
        if (!channel.provider().id().startsWith("builtin:")) {
            findings.add(
                    OsLock.isHeld(root.lock())
                            ? askHost(subject, dispatcher, channel)
                            : tryOut(subject, dispatcher, channel));
        } else if (OsLock.isHeld(root.lock())) {
            // Only an open connection shows some faults, such as a second host on the same bot.
            Finding inHost = askHost(subject, dispatcher, channel);
            if (inHost.level() == Finding.Level.FAIL) {
                findings.add(inHost);
            }
        }
        return findings.isEmpty()
                ? List.of(Finding.ok(subject, channel.provider().id()))
                : findings;
    }

    private Finding tryOut(String subject, String dispatcher, ChannelConfig channel) {
        return Finding.of(
                subject,
                () -> channel.provider().id() + "; "
                        + ChannelTrial.run(channel, root.stateOf(dispatcher), environment));
    }

    private Finding askHost(String subject, String dispatcher, ChannelConfig channel) {
        JsonObject status;
        try {
            status = statusOf.apply(dispatcher);
        } catch (RoomyxException e) {
            return notTried(subject, "the running host cannot say whether it opens: " + e.getMessage());
        }
        List<JsonObject> rows = status.items("channels", JsonObject.class);
        for (JsonObject row : rows) {
            if (row.string("id").equals(channel.id())) {
                return row.has("problem")
                        ? failsInHost(subject, row.string("problem"))
                        : Finding.ok(subject, channel.provider().id() + "; the running host has it open");
            }
        }
        if (rows.isEmpty() && status.text("status").equals("degraded")) {
            return failsInHost(subject, status.text("note"));
        }
        return notTried(subject, "the running host has not opened it");
    }

    private static Finding failsInHost(String subject, String problem) {
        return Finding.fail(subject, "the running host reports: " + SafeText.line(problem), "");
    }

    private static Finding notTried(String subject, String reason) {
        return Finding.warn(subject, reason, "Restart the host, or stop it to let the doctor try the channel.");
    }
}
