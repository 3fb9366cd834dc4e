package dev.roomyx.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.Json;
import dev.roomyx.json.JsonObject;
import dev.roomyx.room.RoomServer;
import dev.roomyx.testing.RawHttp;
import dev.roomyx.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the references in step with the code. */
class DocsTest {
    private static final Path COMMANDS = Path.of("docs/commands.md");

    @Test
    void theCommandReferenceIsTheHelp() throws IOException {
        String page = Files.readString(COMMANDS);
        String expected = page.substring(0, page.indexOf("\n## ")) + CommandReference.markdown();
        if (System.getProperty("docs.update") != null) {
            Files.writeString(COMMANDS, expected);
        }
        assertThat(COMMANDS).hasContent(expected);
    }

    @Test
    void theToolReferenceListsEveryToolWithItsArguments(@TempDir Path root) throws IOException {
        Sandbox box = new Sandbox(root);
        box.newRoom();
        String list = RawHttp.request("tools/list", "{}");
        try (RoomServer room = box.serve()) {
            Stream<JsonObject> tools = Stream.of(
                            RawHttp.post(room.url(), list).body(),
                            box.pipe(list, "mcp --stdio").ok())
                    .flatMap(reply ->
                            Json.parseObject(reply).object("result").items("tools", JsonObject.class).stream());
            assertThat(Pattern.compile("(?m)^\\| `(room[\\w.]+)` \\|([^|]*)\\|(?=.*\\|)")
                            .matcher(Files.readString(Path.of("docs/mcp.md")))
                            .results()
                            .map(row -> row.group(1) + ":" + row.group(2).replaceAll("[` ]", "")))
                    .containsExactlyInAnyOrderElementsOf(
                            tools.map(DocsTest::signature).toList());
        }
    }

    private static String signature(JsonObject tool) {
        JsonObject schema = tool.object("inputSchema");
        return tool.string("name") + ":"
                + schema.object("properties").keys().stream()
                        .map(name -> name + (schema.strings("required").contains(name) ? "" : "?"))
                        .collect(joining(","));
    }

    @Test
    void theEmbeddingExampleIsTheOneThatIsTested() throws IOException {
        String example = Files.readString(Path.of("src/test/java/dev/roomyx/room/DispatcherTest.java"))
                .split("// (end of )?example")[1];
        assertThat(Path.of("docs/embedding.md")).content().containsIgnoringWhitespaces(example);
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(List.of(Path.of("README.md"), Path.of("CONTRIBUTING.md")));
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            docs.filter(Files::isRegularFile).forEach(pages::add);
        }
        for (Path page : pages) {
            Matcher link = Pattern.compile("]\\(([\\w./-]*)(?:#([\\w-]+))?\\)").matcher(Files.readString(page));
            while (link.find()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("a link in %s", page).exists();
                if (link.group(2) != null) {
                    assertThat(target)
                            .content()
                            .as("a link in %s", page)
                            .containsPattern("(?im)^#+ " + link.group(2).replace("-", "[ -]") + "$");
                }
            }
        }
    }
}
