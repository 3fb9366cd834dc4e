package dev.roomyx.cli.flag;

import dev.roomyx.config.ProfileLauncher;
import dev.roomyx.workspace.CommandEnvironment;

/** Flags that are short names for a profile's properties. They work after a short command and under {@code java -jar}. */
public interface ProfileFlags {
    /** Sets the property of each flag that was given. */
    void applyTo(ProfileLauncher launcher);

    /** Runs the launcher's profile with these flags, until it ends. */
    default void run(ProfileLauncher launcher, CommandEnvironment environment) {
        applyTo(launcher);
        launcher.bean(environment).run();
    }
}
