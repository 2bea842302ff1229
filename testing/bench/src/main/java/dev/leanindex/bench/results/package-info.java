/** Figures, their targets, and the forms in which they are shown. */
@NullMarked
package dev.leanindex.bench.results;

import org.jspecify.annotations.NullMarked;
