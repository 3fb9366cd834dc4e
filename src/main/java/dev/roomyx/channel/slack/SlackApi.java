package dev.roomyx.channel.slack;

import dev.roomyx.channel.support.ChatAddress;
import dev.roomyx.channel.support.RateLimiter;
import dev.roomyx.channel.support.Retries;
import dev.roomyx.json.JsonObject;
import dev.roomyx.text.SafeText;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The methods of Slack's Web API that the channel uses. Those that write messages are paced, and retried. Slack cannot
 * tell a repeat, so a retry after a lost answer may post a message twice.
 */
final class SlackApi {
    private static final String WORKING_SIGN = "eyes";

    /**
     * Who a token belongs to.
     *
     * @param scopes what the token may do, or {@code null} if Slack did not say
     */
    record Bot(
            String userId,
            String name,
            String workspace,
            @Nullable List<String> scopes) {}

    private final SlackHttpClient http;

    /** Slack takes about one message a second in a channel, and several hundred a minute in a workspace. */
    private final RateLimiter limiter = new RateLimiter(Duration.ofSeconds(1), Duration.ofMillis(200));

    SlackApi(SlackHttpClient http) {
        this.http = http;
    }

    Bot bot() {
        JsonObject answer = http.call("auth.test", new JsonObject());
        List<String> scopes =
                answer.has("scopes") ? List.of(answer.text("scopes").split(" *, *")) : null;
        return new Bot(
                answer.string("user_id"),
                SafeText.line(answer.text("user")),
                SafeText.line(answer.text("team")),
                scopes);
    }

    /**
     * Posts a message, and returns Slack's answer, with its {@code channel} and {@code ts}.
     *
     * @param content {@code text} that is escaped, and maybe {@code blocks}
     */
    JsonObject post(ChatAddress to, JsonObject content) {
        String thread =
                to.inReplyTo() == null ? "" : MessageId.parse(to.inReplyTo()).threadIn(to.id());
        JsonObject arguments =
                inThread(to.id(), thread, content).put("unfurl_links", false).put("unfurl_media", false);
        return Retries.call(() -> {
            limiter.await(to.id());
            return http.call("chat.postMessage", arguments);
        });
    }

    void update(String channel, String ts, JsonObject content) {
        Retries.call(
                () -> http.call("chat.update", inThread(channel, "", content).put("ts", ts)));
    }

    /** Shows a line of plain text to one person only. */
    void whisper(String channel, String thread, String userId, String text) {
        JsonObject content = new JsonObject().put("user", userId).put("text", SlackMarkup.escape(text));
        http.call("chat.postEphemeral", inThread(channel, thread, content));
    }

    /** With {@code parse} set to {@code none}, Slack makes no mention of a bare {@code @channel}. */
    private static JsonObject inThread(String channel, String thread, JsonObject content) {
        return new JsonObject()
                .putAll(content)
                .put("channel", channel)
                .put("thread_ts", thread.isEmpty() ? null : thread)
                .put("parse", "none");
    }

    /** Adds or removes the reaction that says that a message is being worked on. */
    void showWorking(String channel, String ts, boolean isWorking) {
        JsonObject reaction =
                new JsonObject().put("channel", channel).put("timestamp", ts).put("name", WORKING_SIGN);
        http.call(isWorking ? "reactions.add" : "reactions.remove", reaction);
    }

    String userName(String userId) {
        return http.call("users.info", new JsonObject().put("user", userId))
                .object("user")
                .text("real_name");
    }

    /** Returns a file with its name and address. In a channel shared with another workspace, an event has only its id. */
    JsonObject complete(JsonObject file) {
        if (!file.text("file_access").equals("check_file_info")) {
            return file;
        }
        return Retries.call(() -> http.call("files.info", new JsonObject().put("file", file.text("id"))))
                .object("file");
    }

    byte[] download(JsonObject file, int maxBytes) {
        return Retries.call(() -> http.download(file.text("url_private_download"), maxBytes));
    }
}
