/** Finds how live tables differ from their declaration, and orders the steps between them. */
@NullMarked
package dev.leanindex.operations.internal.plan;

import org.jspecify.annotations.NullMarked;
