package dev.roomyx.error;

import java.util.function.Function;

/**
 * What is wrong with a setting, in a form that each entrance can put in its own words.
 *
 * @param setting the one to change
 * @param wording makes the message, in whole sentences
 */
public record SettingFault(RunSetting setting, Function<SettingNames, String> wording) {
    /** Returns the message, with the settings called by these names. */
    public String describe(SettingNames names) {
        return wording.apply(names);
    }
}
