/** Keeps derived keys and side rows right from a table's stream. */
@NullMarked
package dev.leanindex.functions.internal.stream;

import org.jspecify.annotations.NullMarked;
