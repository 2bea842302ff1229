/** What the benchmarks run on: the engine, its data, the contenders and the command line. */
@NullMarked
package dev.leanindex.bench.lab;

import org.jspecify.annotations.NullMarked;
