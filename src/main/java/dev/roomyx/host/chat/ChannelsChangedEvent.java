package dev.roomyx.host.chat;

/** Says that channels of a dispatcher were opened or closed, so that their tools are others now. */
public record ChannelsChangedEvent(String dispatcher) {}
