package dev.roomyx.error;

/** The words in which an entrance, such as the command line or a form, names the settings of a run. */
@FunctionalInterface
public interface SettingNames {
    /** The names on the command line. */
    SettingNames FLAGS = RunSetting::flag;

    /** Returns the name of a setting, such as {@code --max-cost}. */
    String of(RunSetting setting);

    /** Returns the words for a setting with this value, such as {@code --max-cost 2}. */
    default String withValue(RunSetting setting, String value) {
        return of(setting) + " " + value;
    }

    /** Returns whether the user can set it here. Advice on a setting that they cannot is left out. */
    default boolean offers(RunSetting setting) {
        return true;
    }
}
