package dev.leanindex.indexes.internal.mistakes;

import java.util.List;

/**
 * Something that is wrong with a declaration.
 *
 * @param path where it is, by the members of the declaration file
 * @param message the mistake and its fix
 */
public record Mistake(List<String> path, String message) {}
