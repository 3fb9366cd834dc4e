package dev.roomyx.error;

/** Something that a user sets for a run, and that a message may have to name. {@link SettingNames} has the words for it. */
public enum RunSetting {
    AGENT("--agent"),
    CONTEXT("--context"),
    RANGE("--diff"),
    LOOKUPS("--repo"),
    FRESH("--fresh"),
    MAX_ROUNDS("--max-rounds"),
    MAX_TOKENS("--max-tokens"),
    MAX_COST("--max-cost"),
    MAX_MINUTES("--max-minutes"),
    TURN_TIMEOUT("--turn-timeout");

    private final String flag;

    RunSetting(String flag) {
        this.flag = flag;
    }

    String flag() {
        return flag;
    }
}
