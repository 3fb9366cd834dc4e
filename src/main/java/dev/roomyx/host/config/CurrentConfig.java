package dev.roomyx.host.config;

/** Holds the config that a running host goes by, which a reload replaces. Ask it each time, and do not keep the answer. */
public final class CurrentConfig {
    private volatile HostConfig config;

    public CurrentConfig(HostConfig config) {
        this.config = config;
    }

    public HostConfig get() {
        return config;
    }

    public void replaceWith(HostConfig newConfig) {
        config = newConfig;
    }
}
