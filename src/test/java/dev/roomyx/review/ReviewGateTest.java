package dev.roomyx.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomyx.testing.Debater;
import dev.roomyx.testing.Outcome;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A gate passes a branch only if its changed source was read. The seats here report an injection wherever they are shown one. */
class ReviewGateTest extends ReviewFixture {

    private static final String GATE = REVIEW + "--fail-on high --json ";
    private static final String FAULT = "query(\"x\" + input);";

    @BeforeEach
    void startABranch() throws Exception {
        box.write(".gitignore", "notes/\n");
        repository.commitAll();
        repository.git("switch -q -c feature");
        script(turn -> {
            if (!turn.phase().equals("find")) {
                return votes(turn, "yes");
            }
            boolean shown = turn.prompt().contains("+ input);");
            return Debater.say(
                    shown ? List.of(finding("Injection", FAULT, "high").put("path", "")) : List.of());
        });
    }

    private Outcome gateOnCommit(String flags) throws Exception {
        repository.commitAll();
        return box.run(GATE + flags);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "src/credentials/Pay.java",
                "secrets/load.py",
                ".github/workflows/pr-lock.yml",
                "Mutex.lock",
                "payload.png"
            })
    void textIsReviewedWhateverItIsCalled(String path) throws Exception {
        box.write(path, FAULT + "\n");

        assertThat(gateOnCommit("").code()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--diff main..HEAD"})
    void noAttributeMakesSourceBinary(String flags) throws Exception {
        box.write(".gitattributes", "*.java binary\n");
        box.write("Db.java", FAULT + "\n");

        assertThat(gateOnCommit(flags).code()).isEqualTo(2);
    }

    @Test
    void aLongRunOfDataIsShortenedAndTheCodeAfterItIsRead() throws Exception {
        box.write("Db.java", "String logo = \"" + "QUJD".repeat(100_000) + "\"; " + FAULT + "\n");

        assertThat(gateOnCommit("").code()).isEqualTo(2);
        assertThat(asked()).allSatisfy(turn -> assertThat(turn.prompt()).hasSizeLessThan(10_000));
    }

    @Test
    void aLongLineOfCodeIsReadToItsEnd() throws Exception {
        box.write("Db.java", "a(); ".repeat(2_020) + FAULT + "\n");

        assertThat(gateOnCommit("").code()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"yarn.lock, index.js", "db.txt, db.js", "ci.yml, .github/workflows/ci.yml", "vendor/db.js, src/db.js"})
    void aFileThatAMoveBringsIntoUseIsReadWhole(String from, String to) throws Exception {
        box.write(from, FAULT + "\n");
        repository.commitAll();
        Files.delete(box.dir.resolve(from));
        box.write(to, FAULT + "\n");

        assertThat(gateOnCommit("--diff HEAD~1..HEAD --exclude vendor").code()).isNotZero();
        assertThat(asked().get(0).prompt()).contains("path=\"" + to + "\" change=\"added\">\n1 + query(");
    }

    @Test
    void aScriptThatIsCalledAnImageIsReadThoughItHasANul() throws Exception {
        box.write("logo.png", "/*\0*/ const db = connect();\n" + FAULT);

        assertThat(gateOnCommit("").code()).isEqualTo(2);
    }

    @Test
    void neitherArithmeticNorALoneCarriageReturnHidesCode() throws Exception {
        box.write("a.js", "t=" + "a+".repeat(3_000) + "isAdmin+++" + "a+".repeat(3_000) + "a;\n// note\rrun();\n");

        gateOnCommit("").ok();

        assertThat(asked().get(0).prompt()).contains("isAdmin+++", "2 + // note\n2 + run();");
    }

    @Test
    void aBranchThatIsNamedLikeTheBaseIsRefused() throws Exception {
        repository.git("update-ref refs/remotes/origin/main main");
        repository.git("switch -q -c origin/main");
        box.write("Db.java", FAULT + "\n");

        gateOnCommit("--diff origin/main...HEAD")
                .refused("could mean refs/heads/origin/main or refs/remotes/origin/main");
    }

    static Stream<Arguments> unreadableSource() {
        return Stream.of(
                Arguments.of("Db.java", "// \0\n" + FAULT),
                Arguments.of("run", "\0" + FAULT),
                Arguments.of("lib/tool.jar", "PK\0"),
                Arguments.of("Db.java", "//\n".repeat(1 << 21) + FAULT),
                Arguments.of("app.js", "a(); ".repeat(20_000) + FAULT),
                Arguments.of("Db.java", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"),
                Arguments.of(".envrc", FAULT),
                Arguments.of("Passwords.csv", "bank,me,hunter2"),
                Arguments.of(".gitattributes", "*.java ident\n"));
    }

    @ParameterizedTest(name = "{index} {0}")
    @MethodSource("unreadableSource")
    void sourceThatCannotBeReadStopsTheGateUntilItIsExcluded(String path, String content) throws Exception {
        box.write(path, content);

        Outcome alone = gateOnCommit("");
        box.write("Other.java", "class Other {}\n");
        Outcome withOthers = box.run(GATE.replace("r.jsonl", "second.jsonl"));

        assertThat(List.of(alone, withOthers)).allSatisfy(gate -> {
            assertThat(gate.code()).as("%s", gate).isEqualTo(1);
            assertThat(gate.out()).contains("\"complete\": false", path, "\"unread\": true");
        });
        assertThat(box.run(GATE.replace("r.jsonl", "third.jsonl") + "--exclude " + path)
                        .json()
                        .isTrue("complete"))
                .isTrue();
    }

    @Test
    void aSubmoduleCannotHideItsMove() throws Exception {
        box.write(".gitmodules", "[submodule \"lib\"]\npath = lib\nurl = ./lib\nignore = all\n");
        repository.git("add -A");
        repository.git("update-index --add --cacheinfo 160000," + repository.git("rev-parse HEAD") + ",lib");
        repository.git("commit -qm module");

        Outcome gate = box.run(GATE + "--diff main..HEAD");

        assertThat(gate.code()).isEqualTo(1);
        assertThat(gate.out()).contains("a submodule");
    }

    @Test
    void lockFilesImagesAndUntrackedSecretsPassUnsent() throws Exception {
        box.write("package-lock.json", "unsent");
        box.write("logo.png", "unsent\0");
        box.write("Other.java", "class Other {}\n");
        repository.commitAll();
        for (String path : List.of("secrets.prod.yaml", "kubeconfig.yaml", "credentials.csv", ".docker/config.json")) {
            box.write(path, "unsent");
        }

        assertThat(box.run(GATE).json().list("not_reviewed", file -> file.string("path")))
                .hasSize(6);
        assertThat(model.requests)
                .isNotEmpty()
                .noneMatch(request -> request.all().contains("unsent"));
    }

    @Test
    void aBranchCannotLayTheUsersIgnoredFilesOpen() throws Exception {
        box.write(".gitignore", "\n");
        repository.commitAll();
        box.write("notes/diary.md", "unsent");

        assertThat(box.run(GATE).out()).contains("notes/diary.md", "ignored before the change");
        assertThat(model.requests)
                .isNotEmpty()
                .noneMatch(request -> request.all().contains("unsent"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"*.js", "gen", "gen/", "src/gen", "./src/gen/[id].js", "src/**", "**/gen/*.js", "src/**/gen"})
    void excludeTakesNamesPathsAndGlobs(String glob) throws Exception {
        box.write("src/gen/[id].js", FAULT + "\n");

        assertThat(gateOnCommit("--exclude " + glob).ok()).contains("excluded");
        box.run(GATE + "--exclude [").refused("--exclude cannot read");
    }

    @Test
    void aFolderOfWholeFilesIsHeldToTheSameRule() throws Exception {
        box.write("src/Db.java", "\0" + FAULT);

        assertThat(gateOnCommit("src").code()).isEqualTo(1);
        box.run(GATE.replace("r.jsonl", "second.jsonl") + "src --exclude Db.java")
                .ok();
    }
}
