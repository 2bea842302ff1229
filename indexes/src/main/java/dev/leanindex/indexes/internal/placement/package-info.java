/** Where an item belongs in each list, and how its stored keys stand to that. */
@NullMarked
package dev.leanindex.indexes.internal.placement;

import org.jspecify.annotations.NullMarked;
