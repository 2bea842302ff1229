/** One conditional write of an item, and the derived keys that it must have. */
@NullMarked
package dev.leanindex.indexes.internal.changes;

import org.jspecify.annotations.NullMarked;
