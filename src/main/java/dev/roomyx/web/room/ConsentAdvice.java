package dev.roomyx.web.room;

import dev.roomyx.run.LargeRunException;
import dev.roomyx.web.page.FormReplies;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

/** Answers a run that needs the owner's consent with a status of its own, at which the form offers the button that gives it. */
@ControllerAdvice(basePackageClasses = ConsentAdvice.class)
@Order(0)
class ConsentAdvice {
    @ExceptionHandler
    ResponseEntity<String> needsConsent(LargeRunException refusal) {
        return FormReplies.failed(HttpStatus.PRECONDITION_REQUIRED, refusal.warning() + " No model was called.");
    }
}
