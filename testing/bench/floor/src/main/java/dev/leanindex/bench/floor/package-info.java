/** The Floor contender. */
@NullMarked
package dev.leanindex.bench.floor;

import org.jspecify.annotations.NullMarked;
