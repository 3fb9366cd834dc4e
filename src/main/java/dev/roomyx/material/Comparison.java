package dev.roomyx.material;

import java.util.List;

/**
 * The two sides of a change.
 *
 * @param subject what it is in words, such as "the staged changes"
 * @param arguments what {@code git diff} is given. Revisions are object ids, so nothing that a user typed can be an option.
 * @param endsInWorkingTree whether untracked files are part of it
 */
record Comparison(String subject, List<String> arguments, boolean endsInWorkingTree) {}
