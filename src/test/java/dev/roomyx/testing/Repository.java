package dev.roomyx.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;

/** A git repository in a sandbox's project folder, which none of this machine's git settings reach. */
public final class Repository {

    private final Sandbox box;

    /** Creates the repository, with the branch {@code main} and no commit. */
    public Repository(Sandbox box) throws Exception {
        this.box = box;
        box.environment.putAll(Map.of("HOME", box.home.toString(), "GIT_CONFIG_NOSYSTEM", "1"));
        box.write("../.gitconfig", "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n");
        git("init -q");
    }

    /** Runs git with the words of a line and further arguments, and returns what it printed. */
    public String git(String line, String... more) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(Sandbox.words("git " + line, more))
                .directory(box.dir.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH", "LANG", "LC_ALL"));
        builder.environment().putAll(box.environment);
        Process git = builder.start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor())
                .as("the exit code of git %s, which printed %s", line, output)
                .isZero();
        return output.strip();
    }

    /** Commits all that is in the working tree. */
    public void commitAll() throws Exception {
        git("add -A");
        git("commit -q --allow-empty -m change");
    }
}
