/** Audit and repair as the steps of a Step Functions state machine. */
@NullMarked
package dev.leanindex.functions.sweep;

import org.jspecify.annotations.NullMarked;
