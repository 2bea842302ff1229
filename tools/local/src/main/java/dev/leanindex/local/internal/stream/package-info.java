/** A stand-in for Lambda's DynamoDB event source. */
@NullMarked
package dev.leanindex.local.internal.stream;

import org.jspecify.annotations.NullMarked;
