/** Lays a comparison of costs out, for the command and the console. */
@NullMarked
package dev.leanindex.operations.internal.cost;

import org.jspecify.annotations.NullMarked;
