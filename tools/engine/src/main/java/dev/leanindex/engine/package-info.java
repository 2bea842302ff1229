/** Runs the local DynamoDB engine as a child process. */
@NullMarked
package dev.leanindex.engine;

import org.jspecify.annotations.NullMarked;
