/** Reviews of pull requests on GitHub and Gitea: reading one, posting the findings, and keeping the memory in its comments. */
@NullMarked
package dev.roomyx.review.pull;

import org.jspecify.annotations.NullMarked;
