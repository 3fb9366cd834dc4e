package dev.roomyx.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Sandbox;
import dev.roomyx.text.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PersonaLibraryTest {
    private static final Path SOURCE = Path.of("src/main/resources/roomyx/personas");

    private Sandbox box;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        box = new Sandbox(root);
    }

    private static List<String> people() {
        return Resources.text("personas.txt")
                .lines()
                .filter(name -> name.matches("(\\w+/)?\\d\\d-.*"))
                .toList();
    }

    @Test
    void theIndexListsEveryBundledFile() throws IOException {
        assertThat(Resources.text("personas.txt").lines())
                .hasSize(87)
                .containsExactlyInAnyOrderElementsOf(Tree.of(SOURCE).keySet().stream()
                        .map(file -> SOURCE.relativize(file).toString())
                        .toList());
        assertThat(people().stream()
                        .collect(Collectors.groupingBy(name -> name.replaceFirst("\\d.*", ""), Collectors.counting())))
                .isEqualTo(Map.of("", 50L, "founders/", 19L, "tech/", 10L, "panel/", 6L));
    }

    @Test
    void eachPersonaIsAPersonOfTheirOwn() {
        List<String> texts = people().stream()
                .map(name -> Resources.text("personas/" + name))
                .toList();
        assertThat(texts).allSatisfy(text -> {
            assertThat(text.split("\\s+").length).isBetween(200, 350);
            assertThat(text).startsWith("# ").contains("**Location:**", "## Voice", "## Role-play guidance");
        });
        assertThat(texts.stream().map(text -> text.lines().findFirst())).doesNotHaveDuplicates();
        assertThat(texts.stream()
                        .flatMap(text -> Stream.of(text.split("[.\n]")))
                        .filter(sentence -> sentence.length() > 60))
                .doesNotHaveDuplicates();
    }

    @Test
    void theGroupsTheQuestionnaireAndTheRubricAreComplete() {
        String groups = Resources.text("personas/groups.md");
        assertThat(groups).contains("fictional", "model-written");
        assertThat(Pattern.compile("`(\\S+\\.md)`").matcher(groups).results().map(match -> match.group(1)))
                .hasSizeGreaterThan(11)
                .isSubsetOf(people());
        for (String list : List.of("personas/questionnaire-50.md", "skill/reference/goal-startup-idea.md")) {
            assertThat(Pattern.compile("(?m)^(\\d+)\\. ")
                            .matcher(Resources.text(list))
                            .results()
                            .map(match -> Integer.valueOf(match.group(1))))
                    .isEqualTo(IntStream.rangeClosed(1, 50).boxed().toList());
        }
    }

    @Test
    void installingKeepsWhatExistsAndForceMovesItAside() throws IOException {
        box.write(".roomyx/personas/groups.md", "mine");
        assertThat(box.run("personas").ok())
                .contains("86 file(s) written to " + box.dir.resolve(".roomyx/personas"), "1 file(s) skipped");
        assertThat(box.run("personas --force").ok()).contains("87 file(s) written");
        assertThat(box.read(".roomyx/personas.bak-2026-01-02T03-04-05-678Z/groups.md"))
                .isEqualTo("mine");
        box.run("personas --global --target x").refused("not both");
        box.run("personas --target . --force").refused("working or home directory");
    }

    @Test
    void theProjectsLibraryComesBeforeTheHomeOneAndThatBeforeTheBundled() throws IOException {
        box.write("../.roomyx/personas/groups.md", "home groups");
        box.write("../.roomyx/personas/zed.md", "home zed");
        box.write(".roomyx/personas/zed.md", "\uFEFF# Zed Z\r\n\r\n**Role:** tester\r\n");
        assertThat(box.run("personas show groups").ok()).isEqualTo("home groups\n");
        assertThat(box.run("personas list").ok())
                .containsPattern("zed +project +Zed Z, tester\n")
                .containsPattern("panel/01\\S+ +bundled");
        assertThat(box.run("personas show panel/01").ok()).contains("## Way of judging");
        box.run("personas show panel").refused("several");
        box.run("personas show ../../config").refused("no persona");
    }
}
