package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import org.apiguardian.api.API;

/**
 * Something that is wrong with a declaration.
 *
 * @param path where it is, by the members of the declaration file
 * @param message the mistake and its fix
 * @param fatal false where a declaration in Java is built all the same, with a warning
 */
@API(status = INTERNAL)
public record Mistake(List<String> path, String message, boolean fatal) {}
