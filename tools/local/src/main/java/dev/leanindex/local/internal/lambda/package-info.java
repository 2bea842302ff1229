/** A stand-in for Lambda: runs a real handler on an event. */
@NullMarked
package dev.leanindex.local.internal.lambda;

import org.jspecify.annotations.NullMarked;
