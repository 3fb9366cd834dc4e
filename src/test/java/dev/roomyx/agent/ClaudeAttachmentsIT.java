package dev.roomyx.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.json.JsonObject;
import dev.roomyx.testing.FakeModel.Call;
import dev.roomyx.testing.FakeModel.Say;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Claude Code takes submitted text as text, in the releases that ignore {@code client_composed} too. */
class ClaudeAttachmentsIT extends CliReleaseFixture {
    @ParameterizedTest
    @CsvSource({
        "claude-code-2.1.169, TALK",
        "claude-code-2.1.220, TALK",
        "claude-code-2.1.220, READ",
        "claude-code-2.1.220, WORK",
        "claude-code, WORK"
    })
    void aMentionedFileIsNotSentWhateverExtraEnvSays(String release, Briefing.Access access) throws IOException {
        box.write("note.txt", "contents of the note");
        Path outside = box.write("../diary.txt", "contents of the diary").normalize();
        config.put("extra_env", new JsonObject().put("CLAUDE_CODE_DISABLE_ATTACHMENTS", "0"));
        open(release, Briefing.of("Be an otter.", box.dir, access))
                .submit("see @note.txt and @" + outside + " please")
                .join();
        assertThat(lastRequest())
                .contains("@note.txt", "@" + outside)
                .doesNotContain("contents of the note", "contents of the diary");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude-code-2.1.169", "claude-code-2.1.220"})
    void aLeadingSlashRunsNoCommand(String release) throws IOException {
        Conversation conversation = open(release, seat());
        conversation.submit("remember this").join();
        conversation.submit("/clear").join();
        assertThat(lastRequest()).contains("remember this", "/clear");
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude-code-2.1.259", "claude-code"})
    void aHostedAgentStillKnowsItsSkillsAndCanUseThem(String release) throws IOException {
        box.write(
                "../skills/juggling/SKILL.md", "---\nname: juggling\ndescription: Keeps balls up.\n---\nThrow high.\n");
        box.write("../.claude/skills/diving/SKILL.md", "---\ndescription: >\n  Goes under\n  water.\n---\nDive.\n");
        box.write(".claude/skills/fishing/SKILL.md", "---\ndescription: Finds lunch.\n---\nWait.\n");
        box.write(
                ".claude/skills/deploy/SKILL.md",
                "---\ndescription: Only by hand.\ndisable-model-invocation: true\n---\nShip.\n");
        model.script = request -> request.toolResult() == null
                ? new Call("Skill", new JsonObject().put("skill", "juggling"))
                : new Say("done");
        open(release, hosted().equippedWith(List.of(), List.of(box.home.resolve("skills"))))
                .submit("juggle")
                .join();
        assertThat(model.requests.get(0).all())
                .contains("juggling: Keeps balls up.", "diving: Goes under water.", "fishing: Finds lunch.")
                .doesNotContain("Only by hand.", "Throw high.");
        assertThat(lastRequest()).contains("Throw high.");
    }
}
