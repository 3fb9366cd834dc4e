package dev.roomyx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.code_intelligence.jazzer.Jazzer;
import dev.roomyx.testing.Child;
import dev.roomyx.testing.Outcome;
import dev.roomyx.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs Jazzer on each {@code *Fuzz} class: briefly and from a fixed seed, or for {@code -Dfuzz.seconds} from a random one.
 * {@code -Dfuzz.only} is a pattern for the targets to run.
 * A target has {@code fuzzerTestOneInput(byte[])}, and {@code seeds()} to start from.
 */
@Tag("interop")
class FuzzIT {
    @ParameterizedTest
    @Timeout(value = 1, unit = TimeUnit.DAYS)
    @CsvSource({
        "log.LogFuzz, 1500",
        "log.RosterFuzz, 20000",
        "cli.CommandLineFuzz, 5000",
        "channel.feishu.FrameFuzz, 20000",
        "channel.feishu.ContentFuzz, 3000",
        "client.WrapFuzz, 10000",
        "report.RenderFuzz, 500",
        "debate.reply.ReplyFuzz, 5000",
        "review.material.PatchFuzz, 5000",
        "secret.SecretFuzz, 10000"
    })
    void jazzerFindsNothing(String name, int runs, @TempDir Path scratch) throws Exception {
        assumeTrue(name.matches(System.getProperty("fuzz.only", ".*")), "-Dfuzz.only chooses other targets");
        Class<?> target = Class.forName("dev.roomyx." + name);
        Path corpus = Files.createDirectory(scratch.resolve("corpus"));
        for (Object seed : (List<?>) target.getMethod("seeds").invoke(null)) {
            byte[] bytes = seed instanceof String text ? text.getBytes(UTF_8) : (byte[]) seed;
            Files.write(corpus.resolve("seed" + Arrays.hashCode(bytes)), bytes);
        }
        Path findings = Files.createDirectories(Path.of("target/fuzz", name).toAbsolutePath());
        int seconds = Integer.getInteger("fuzz.seconds", 0);
        List<String> command = new ArrayList<>(List.of(
                Programs.JAVA,
                "-Djava.io.tmpdir=" + scratch,
                "-Duser.home=" + scratch,
                "-cp",
                System.getProperty("java.class.path"),
                Jazzer.class.getName(),
                "--target_class=" + target.getName(),
                "--instrumentation_includes=dev.roomyx.**",
                "--custom_hook_includes=dev.roomyx.**",
                "-timeout=20",
                "-max_len=8192",
                corpus.toString()));
        command.addAll(seconds > 0 ? List.of("-max_total_time=" + seconds) : List.of("-seed=1", "-runs=" + runs));

        Outcome outcome =
                new Child(findings, Map.of("LANG", "C.UTF-8"), command).finish(Duration.ofSeconds(seconds + 300));

        assertThat(outcome.code())
                .as(() -> outcome.err().replaceAll("(?m)^(INFO|#\\d).*\n", ""))
                .isZero();
        assertThat(outcome.err()).containsPattern("Done \\d+ runs");
        outcome.err()
                .lines()
                .filter(line -> line.startsWith("Done "))
                .forEach(line -> System.out.println(name + ": " + line));
    }
}
