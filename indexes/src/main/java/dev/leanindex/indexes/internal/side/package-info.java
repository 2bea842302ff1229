/** Keeps an item's rows in the side table. */
@NullMarked
package dev.leanindex.indexes.internal.side;

import org.jspecify.annotations.NullMarked;
