package dev.leanindex.indexes.typed;

import static org.apiguardian.api.API.Status.STABLE;

import org.apiguardian.api.API;

/**
 * An item with its version, for {@link dev.leanindex.indexes.write.Precondition#hasVersion}.
 *
 * @param version changes whenever anyone changes a declared field. It is the API's ETag, unquoted
 */
@API(status = STABLE)
public record Versioned<T>(T item, String version) {}
