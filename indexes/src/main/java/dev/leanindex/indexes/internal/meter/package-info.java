/** Counts what the calls of one budget use. */
@NullMarked
package dev.leanindex.indexes.internal.meter;

import org.jspecify.annotations.NullMarked;
