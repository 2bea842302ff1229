/** Which DynamoDB a job works on. */
@NullMarked
package dev.leanindex.operations.connect;

import org.jspecify.annotations.NullMarked;
