/** The worker of the state machine that audits and repairs, and its state. */
@NullMarked
package dev.leanindex.functions.internal.sweep;

import org.jspecify.annotations.NullMarked;
