package dev.roomyx.review.material;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.log.CodeLine;
import java.util.List;

/** Any patch gives a file that can be shown, stored and read back, and in which its own lines are found as quotes. */
public final class PatchFuzz {
    private PatchFuzz() {}

    public static List<String> seeds() {
        return List.of(
                "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n one\n-two\n+2\r\n\\ No newline at end of file\n",
                "diff --git a/a b/a\ndeleted file mode 100644\n@@ -1 +0,0 @@\n-\uFEFF中 `é` &lt;\ndiff --git a/b b/b\n",
                "diff --git a/a b/a\nBinary files a/a and b/a differ\n");
    }

    public static void fuzzerTestOneInput(byte[] bytes) {
        List<String> signed = PatchReader.signedLines(new String(bytes, UTF_8));
        if (signed.isEmpty()) {
            return;
        }
        ReviewedFile file = ReviewedFile.fromSignedLines("a", "modified", signed);
        assertThat(file.lines())
                .hasSameSizeAs(signed)
                .allMatch(line -> line.number() >= 1 && line.number() <= signed.size());
        assertThat(ReviewedFile.fromJson(Json.parseObject(Json.compact(file)))).isEqualTo(file);

        Material material = new Material("a change", List.of(file), List.of());
        assertThat(material.parts()).flatMap(MaterialPart::paths).containsOnly("a");

        CodeLine quoted = file.lines().get(bytes.length % signed.size());
        if (quoted.text().length() <= 5_000 && quoted.text().codePoints().anyMatch(Character::isLetterOrDigit)) {
            assertThat(new QuoteFinder(file).find(quoted.text(), (long) quoted.number()))
                    .isNotEmpty();
        }
    }
}
