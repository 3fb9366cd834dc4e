/** What every outgoing connection needs to know, such as which proxy to use. */
@NullMarked
package dev.roomyx.platform.net;

import org.jspecify.annotations.NullMarked;
