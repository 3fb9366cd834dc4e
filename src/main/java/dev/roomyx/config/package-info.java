/** What every Spring profile shares: the beans of the core services, their settings, logging, and how a profile is started. */
@NullMarked
package dev.roomyx.config;

import org.jspecify.annotations.NullMarked;
