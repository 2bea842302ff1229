/** What a stored item says: its values, and whether it has expired. */
@NullMarked
package dev.leanindex.indexes.internal.items;

import org.jspecify.annotations.NullMarked;
