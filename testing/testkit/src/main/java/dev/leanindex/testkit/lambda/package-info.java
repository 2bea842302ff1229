/** Runs a Lambda function under AWS's own runtime interface client, which needs Linux. */
@NullMarked
package dev.leanindex.testkit.lambda;

import org.jspecify.annotations.NullMarked;
