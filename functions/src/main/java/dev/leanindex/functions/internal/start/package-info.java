/** Makes a function's handler, and primes it before a snapshot. */
@NullMarked
package dev.leanindex.functions.internal.start;

import org.jspecify.annotations.NullMarked;
