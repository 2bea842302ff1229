/** The command that runs the benchmarks. */
@NullMarked
package dev.leanindex.bench;

import org.jspecify.annotations.NullMarked;
