/** Carries out a plan, and goes on after a kill. */
@NullMarked
package dev.leanindex.operations.internal.migrate;

import org.jspecify.annotations.NullMarked;
