package dev.roomyx.host.setup;

import dev.roomyx.channel.ChannelHost;
import dev.roomyx.channel.Inbound;
import dev.roomyx.channel.Records;
import dev.roomyx.channel.TeamPolicy;
import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.platform.files.FileNames;
import io.modelcontextprotocol.common.McpTransportContext;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The host that a channel gets in a {@link ChannelTrial}. Its files are in a scratch folder, and its records are in
 * memory and start empty. It refuses every message, so that the channel acknowledges none and the real host gets them.
 */
final class TrialChannelHost implements ChannelHost {
    /** Thrown at a channel that has got as far as handing work to the host. */
    static final class RefusedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        RefusedException() {
            super("`roomyx host doctor` is only trying this channel, and takes no messages.");
        }
    }

    private final Path folder;
    private final Map<String, String> environment;
    private final Map<String, Records> recordsByKind = new ConcurrentHashMap<>();

    TrialChannelHost(Path folder, Map<String, String> environment) {
        this.folder = folder;
        this.environment = environment;
    }

    @Override
    public boolean deliver(Inbound message) {
        throw new RefusedException();
    }

    @Override
    public boolean hasDelivered(String messageId) {
        return false;
    }

    @Override
    public void keepReply(String chat, String text) {
        throw new RefusedException();
    }

    @Override
    public boolean hasTeam(String name) {
        return false;
    }

    @Override
    public void checkTeamPolicy(TeamPolicy policy) {
        throw new RefusedException();
    }

    @Override
    public String createTeam(String key, String namePrefix, String intent, TeamPolicy policy) {
        throw new RefusedException();
    }

    @Override
    public @Nullable String teamOf(McpTransportContext call) {
        return null;
    }

    @Override
    public Records records(String kind) {
        return recordsByKind.computeIfAbsent(kind, unused -> new MemoryRecords());
    }

    @Override
    public Path stateFolder() {
        return FileNames.createFolder(folder.resolve("state"));
    }

    @Override
    public Path cacheFile(String name) {
        Path file = folder.resolve("cache/" + name);
        FileNames.createFolder(FileNames.directoryOf(file));
        return file;
    }

    @Override
    public Clock clock() {
        return Clock.systemUTC();
    }

    @Override
    public Map<String, String> environment() {
        return environment;
    }

    @Override
    public void log(String line) {
        // The host's log is one of the files that the doctor leaves alone.
    }

    private static final class MemoryRecords implements Records {
        private final Map<String, String> texts = new LinkedHashMap<>();

        @Override
        public synchronized @Nullable JsonObject get(String key) {
            String text = texts.get(key);
            return text == null ? null : Json.parseObject(text);
        }

        @Override
        public synchronized void put(String key, JsonObject value) {
            texts.put(key, value.toString());
        }

        @Override
        public synchronized void remove(String key) {
            texts.remove(key);
        }

        @Override
        public synchronized Map<String, JsonObject> all() {
            Map<String, JsonObject> all = new LinkedHashMap<>();
            texts.forEach((key, text) -> all.put(key, Json.parseObject(text)));
            return all;
        }
    }
}
