/** Writes an entity's items, with their derived keys. */
@NullMarked
package dev.leanindex.indexes.write;

import org.jspecify.annotations.NullMarked;
