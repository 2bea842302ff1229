/** Reads items and lists, with the second hop and its recheck. */
@NullMarked
package dev.leanindex.indexes.read;

import org.jspecify.annotations.NullMarked;
