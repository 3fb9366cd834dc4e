package dev.roomyx.web.access;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.view.RedirectView;

/** Exchanges the secret of the printed link for a page token. */
@Controller
class EntryController {
    private final WebAccess access;

    EntryController(WebAccess access) {
        this.access = access;
    }

    /**
     * Answers with a page that stores the token and goes on, which takes the secret out of the address bar. A wrong secret only
     * redirects, so a browser that is let in already stays so, and any other is told what to do.
     */
    @GetMapping("/enter")
    ModelAndView enter(
            @RequestParam(defaultValue = "") String key,
            @RequestParam(defaultValue = "/") String to,
            HttpServletRequest request) {
        String page = to.matches("/rooms/[\\w.-]+") ? to : "/";
        if (access.redeem(key)) {
            return new ModelAndView("enter", Map.of("token", access.newToken(request), "page", page));
        }
        RedirectView redirect = new RedirectView(page);
        redirect.setStatusCode(HttpStatus.SEE_OTHER);
        redirect.setExposeModelAttributes(false);
        return new ModelAndView(redirect);
    }
}
