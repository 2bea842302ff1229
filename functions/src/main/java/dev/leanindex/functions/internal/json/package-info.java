/** Reads and writes JSON as streams. */
@NullMarked
package dev.leanindex.functions.internal.json;

import org.jspecify.annotations.NullMarked;
