package dev.roomyx.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Programs;
import dev.roomyx.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("interop")
class ReportInChromiumIT {
    @Test
    void theReportRunsNothingLoadsNothingAndFitsEveryScreen(@TempDir Path root) throws Exception {
        Sandbox box = new Sandbox(root);
        box.run("demo --keep r.jsonl").ok();
        box.say("ann", ReportTest.HOSTILE, "--kind pitch");
        box.say(
                "<img/src=x/onerror=alert(1)>",
                "x".repeat(400) + "\n\n|" + "wide|".repeat(40) + "\n|" + "-|".repeat(40));
        box.run("room report r.jsonl --out r.html").ok();
        assertThat(new Programs(box)
                        .script("report.mjs", box.dir.resolve("r.html").toString())
                        .finish()
                        .ok())
                .contains("checked 3 views");
    }
}
