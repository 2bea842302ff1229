/** What a field may hold, and how its value is stored. */
@NullMarked
package dev.leanindex.indexes.internal.values;

import org.jspecify.annotations.NullMarked;
