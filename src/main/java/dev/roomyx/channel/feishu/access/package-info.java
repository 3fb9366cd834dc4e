/** Who may speak to a dispatcher through Feishu. */
@NullMarked
package dev.roomyx.channel.feishu.access;

import org.jspecify.annotations.NullMarked;
