package dev.roomyx.error;

import java.util.function.Function;

/** Refuses a setting. Its message names flags, and an entrance that has none words its {@link #fault} anew. */
public final class SettingException extends RoomyxException {
    private static final long serialVersionUID = 1L;

    private final transient SettingFault fault;

    /** Creates a refusal of {@code setting}, whose message {@code wording} makes. */
    public SettingException(RunSetting setting, Function<SettingNames, String> wording) {
        super(wording.apply(SettingNames.FLAGS));
        this.fault = new SettingFault(setting, wording);
    }

    public SettingFault fault() {
        return fault;
    }
}
