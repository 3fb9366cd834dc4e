/** Runs git, and has it ignore files. */
@NullMarked
package dev.roomyx.platform.git;

import org.jspecify.annotations.NullMarked;
