package dev.roomyx.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomyx.text.SafeText;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** The responses to a form. The page's script shows a sentence beside the form, as text, or follows a redirect. */
public final class FormReplies {
    private static final MediaType TEXT = new MediaType(MediaType.TEXT_PLAIN, UTF_8);

    private FormReplies() {}

    /** The action has worked, and the form is cleared. */
    public static ResponseEntity<String> done(String sentence) {
        return ResponseEntity.ok().contentType(TEXT).body(sentence);
    }

    /** The action has worked, and the browser goes to this path. */
    public static ResponseEntity<String> goTo(String path) {
        return ResponseEntity.ok().header("HX-Redirect", path).contentType(TEXT).body("");
    }

    /** The action has failed, and the form keeps what was typed. */
    public static ResponseEntity<String> failed(HttpStatus status, String reason) {
        return ResponseEntity.status(status).contentType(TEXT).body(SafeText.block(reason));
    }
}
