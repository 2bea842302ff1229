/** The benchmarks themselves. */
@NullMarked
package dev.leanindex.bench.suite;

import org.jspecify.annotations.NullMarked;
