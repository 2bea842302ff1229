/** The Typical contender. */
@NullMarked
package dev.leanindex.bench.typical;

import org.jspecify.annotations.NullMarked;
