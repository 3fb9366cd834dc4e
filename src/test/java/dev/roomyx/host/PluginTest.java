package dev.roomyx.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Builds the example of {@code docs/plugins.md} into a jar. */
class PluginTest extends HostFixture {
    private static String block(String language) throws IOException {
        return Files.readString(Path.of("docs/plugins.md"))
                .split("```" + language + "\n")[1]
                .split("```")[0];
    }

    private static void run(String tool, String... arguments) {
        assertThat(java.util.spi.ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private void installExample(String source) throws IOException {
        Path classes = box.write("classes/META-INF/services/dev.roomyx.channel.ChannelProvider", "Notebook\n")
                .getParent()
                .getParent()
                .getParent();
        run(
                "javac",
                "-proc:none",
                "-cp",
                "target/classes",
                "-d",
                classes.toString(),
                box.write("Notebook.java", source).toString());
        run("jar", "cf", root.prepare("plugins/notebook.jar").toString(), "-C", classes.toString(), ".");
    }

    @Test
    void aChannelThatDoesNotOpenIsShownAndDisablesNoOther() throws IOException {
        installExample(block("java")
                .replaceFirst(
                        "(?s)(public Channel open\\(.*?\\{)",
                        "$1 if (true) throw new IllegalStateException(\"no luck\");"));
        editConfig(
                "{'id': 'desk',",
                "{'id': 'desk', 'channels': [" + block("json") + ", {'id': 'local', 'provider': 'builtin:local'}],");

        restart();

        box.run("host send desk hello").ok();
        awaitInputs("desk", 1);
        assertThat(box.run("host status").ok()).containsPattern("Channel desk/\\w+: it did not open: no luck");
    }

    @Test
    void theExampleBuildsLoadsAndCarriesMessagesBothWays() throws IOException {
        installExample(block("java"));
        editConfig("{'id': 'desk',", "{'id': 'desk', 'channels': [" + block("json") + "],");
        restart();

        assertThat(awaitInputs("desk", 1).get(0)).contains("chat_id=\"notebook\"", "Good morning");
        call("desk", "channel.reply", "{'chat_id':'notebook','text':'noted'}");
        assertThat(root.directory().resolve("state/desk/notebook.md")).hasContent("noted\n");
    }
}
