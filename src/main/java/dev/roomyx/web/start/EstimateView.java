package dev.roomyx.web.start;

import dev.roomyx.error.SettingFault;
import dev.roomyx.run.RunPreview;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the form shows before a start, which is what {@code --dry-run} prints.
 *
 * @param subject what a review is about, or {@code null} for a question
 * @param notes what the command line would say on stderr, such as who pays for an agent
 */
record EstimateView(@Nullable String subject, RunPreview preview, List<String> notes) {
    /** Returns why the bounds would refuse the run, or {@code null} if they would not. */
    @Nullable
    String refusal() {
        SettingFault fault = preview.fault();
        return fault == null ? null : fault.describe(FormSettingNames.INSTANCE);
    }
}
