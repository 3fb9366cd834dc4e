package dev.roomyx;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Keeps the released Java API working. The listing is what {@link ApiSignatures} prints for the classes of the last
 * release. A release may add lines to it, and never removes one.
 */
class ReleasedApiTest {
    private static final Path LISTING = Path.of("src/test/resources/released-api.txt");

    /** The top-level types of the listing. */
    static List<String> releasedTypes() throws IOException {
        return Files.readAllLines(LISTING).stream()
                .map(signature -> signature.substring(0, signature.indexOf(' ')))
                .filter(type -> !type.contains("$"))
                .distinct()
                .toList();
    }

    @Test
    void everyReleasedSignatureStillExists() throws IOException {
        List<String> released = Files.readAllLines(LISTING);
        assertThat(released).isNotEmpty().isSorted();

        List<String> gone = new ArrayList<>(released);
        gone.removeAll(ApiSignatures.of(releasedTypes()));
        assertThat(gone).as("released signatures that are gone").isEmpty();
    }

    @Test
    void theManualNamesExactlyTheReleasedTypes() throws IOException {
        List<String> named = new ArrayList<>();
        Matcher row = Pattern.compile("(?m)^\\| `([a-z]+)` \\|([^|]+)\\|")
                .matcher(Files.readString(Path.of("docs/embedding.md")));
        while (row.find()) {
            for (String type : row.group(2).replace("`", "").split(",")) {
                named.add("dev.roomyx." + row.group(1) + "." + type.strip());
            }
        }

        assertThat(named).containsExactlyInAnyOrderElementsOf(releasedTypes());
    }

    @Test
    void theJavadocIsBuiltForExactlyTheReleasedTypes() throws IOException {
        Stream<String> included = Pattern.compile("src/main/java/(.+)\\.java")
                .matcher(Files.readString(Path.of("src/assembly/javadoc.args")))
                .results()
                .map(file -> file.group(1).replace('/', '.'));

        assertThat(included).containsExactlyInAnyOrderElementsOf(releasedTypes());
    }
}
