/** Which DynamoDB an operation works on, and under which settings. */
@NullMarked
package dev.leanindex.operations.connect;

import org.jspecify.annotations.NullMarked;
