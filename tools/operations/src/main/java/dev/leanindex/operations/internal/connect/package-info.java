/** Finds a DynamoDB, its stack and its settings. */
@NullMarked
package dev.leanindex.operations.internal.connect;

import org.jspecify.annotations.NullMarked;
