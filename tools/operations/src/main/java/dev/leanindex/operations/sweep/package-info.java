/** Audit and repair of a whole table, with checkpoints on disk. */
@NullMarked
package dev.leanindex.operations.sweep;

import org.jspecify.annotations.NullMarked;
