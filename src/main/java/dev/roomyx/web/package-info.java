/** The pages of {@code roomyx web}, which the {@code management} profile serves when {@code web} is active too. */
@NullMarked
package dev.roomyx.web;

import org.jspecify.annotations.NullMarked;
