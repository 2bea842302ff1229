package dev.leanindex.indexes.schema;

import dev.leanindex.indexes.internal.keys.KeyAttribute;

/** A key of a table or an index: a field as it is stored, or a key derived from fields. */
public sealed interface IndexKey extends KeyAttribute permits Field, DerivedKey {}
