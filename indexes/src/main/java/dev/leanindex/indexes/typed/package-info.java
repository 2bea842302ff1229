/** Items as the caller's own records: a thin layer on the reader and the writer. */
@NullMarked
package dev.leanindex.indexes.typed;

import org.jspecify.annotations.NullMarked;
