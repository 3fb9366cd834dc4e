package dev.roomyx.run;

import dev.roomyx.error.RoomyxException;
import dev.roomyx.error.RunSetting;
import dev.roomyx.error.SettingNames;
import dev.roomyx.platform.git.Git;
import dev.roomyx.text.SafeText;
import java.io.File;
import java.util.List;
import java.util.regex.Pattern;

/** Tells someone whose question names a file of the project that the seats will not see it. */
final class UnseenFiles {
    /** A word with an extension or a slash, or the name of a usual file that has neither. */
    private static final Pattern FILE_NAME =
            Pattern.compile("(?U)[\\w./-]{0,200}[./][\\w-]{1,100}|\\b(?:README|Dockerfile|Makefile)\\b");

    private static final int CHARS_READ = 20_000;

    private UnseenFiles() {}

    /** Notes the named files, unless the seats have them as context or can read them. */
    static void note(String question, RunSpec spec, RunEnvironment environment) {
        if (spec.lookupFolder() != null || spec.seats().allowTools()) {
            return;
        }
        List<String> names = FILE_NAME
                .matcher(SafeText.excerpt(question, CHARS_READ))
                .results()
                .map(word -> word.group().replaceFirst("^\\./", ""))
                .distinct()
                .filter(name -> spec.seats().context().stream().noneMatch(text -> isOrHolds(name, text.name())))
                .toList();
        if (names.isEmpty()) {
            return;
        }
        List<String> tracked = trackedFiles(environment);
        List<String> unseen = names.stream()
                .filter(name -> new File(environment.workingDirectory().toFile(), name).isFile()
                        || tracked.stream().anyMatch(path -> isOrHolds(name, path)))
                .toList();
        if (!unseen.isEmpty()) {
            environment.note(
                    "Note: the seats cannot see " + SafeText.abridge(unseen) + ". " + advice(environment.names()));
        }
    }

    private static String advice(SettingNames names) {
        String handOver = "Hand files over with " + names.of(RunSetting.CONTEXT);
        if (!names.offers(RunSetting.LOOKUPS)) {
            return handOver + ".";
        }
        return handOver + ", or let the seats look them up with " + names.of(RunSetting.LOOKUPS) + ".";
    }

    private static boolean isOrHolds(String name, String path) {
        return ("/" + path + "/").contains("/" + name + "/");
    }

    private static List<String> trackedFiles(RunEnvironment environment) {
        try {
            return Git.isInRepository(environment.projectRoot())
                    ? environment.git().names(environment.projectRoot(), "ls-files", "-z")
                    : List.of();
        } catch (RoomyxException noGit) {
            return List.of();
        }
    }
}
