package dev.roomyx.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import java.util.List;

/** How a command ended. */
public record Outcome(int code, String out, String err) {
    /** Asserts success, and returns stdout. */
    public String ok() {
        assertThat(code)
                .as("exit code, with stderr: %s and stdout: %s", err, out)
                .isZero();
        return out;
    }

    public JsonObject json() {
        return Json.parseObject(ok());
    }

    public List<JsonObject> jsonList() {
        return JsonObject.listFrom(Json.parse(ok()), JsonObject::toJson);
    }

    /** Asserts a refusal in words on stderr. */
    public void refused(String... words) {
        assertThat(code).as("exit code, with stdout: %s", out).isEqualTo(1);
        assertThat(err).contains(words).doesNotContain("\tat ", "Exception", "unexpectedly");
    }
}
