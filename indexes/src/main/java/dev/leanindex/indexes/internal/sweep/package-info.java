/** Scans a table, judges each item, and mends or restores it. */
@NullMarked
package dev.leanindex.indexes.internal.sweep;

import org.jspecify.annotations.NullMarked;
