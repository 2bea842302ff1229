/** Tells how a long job is getting on. */
@NullMarked
package dev.leanindex.operations.internal.progress;

import org.jspecify.annotations.NullMarked;
