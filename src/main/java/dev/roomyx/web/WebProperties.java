package dev.roomyx.web;

import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings of the pages.
 *
 * @param open Opens the first page in the browser once the server listens.
 */
@ConfigurationProperties("roomyx.web")
public record WebProperties(boolean open) {}
