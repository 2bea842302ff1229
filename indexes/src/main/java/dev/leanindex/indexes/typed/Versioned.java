package dev.leanindex.indexes.typed;

/**
 * An item with its version, for {@link dev.leanindex.indexes.write.Precondition#hasVersion}.
 *
 * @param version changes whenever anyone changes a declared field. It is the API's ETag, unquoted
 */
public record Versioned<T>(T item, String version) {}
