/** Calls DynamoDB, within a deadline and within capacity limits. */
@NullMarked
package dev.leanindex.indexes.internal.calls;

import org.jspecify.annotations.NullMarked;
