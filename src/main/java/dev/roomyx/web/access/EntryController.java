package dev.roomyx.web.access;

import dev.roomyx.web.page.WebProfile;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Exchanges the secret of the printed link for a cookie. */
@WebProfile
@Controller
class EntryController {
    private final WebAccess access;

    EntryController(WebAccess access) {
        this.access = access;
    }

    /** The redirect takes the secret out of the address bar. With a wrong secret it leads to the page that says what to do. */
    @GetMapping("/enter")
    ResponseEntity<Void> enter(
            @RequestParam(defaultValue = "") String key,
            @RequestParam(defaultValue = "/") String to,
            HttpServletRequest request) {
        String page = to.matches("/rooms/[\\w.-]+") ? to : "/";
        ResponseEntity.BodyBuilder redirect =
                ResponseEntity.status(HttpStatus.SEE_OTHER).location(URI.create(page));
        if (access.redeem(key)) {
            redirect.header(HttpHeaders.SET_COOKIE, access.newCookie(request).toString());
        }
        return redirect.build();
    }
}
