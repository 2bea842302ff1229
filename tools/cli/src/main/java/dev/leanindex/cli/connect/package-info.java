/** Which DynamoDB a command works on, and under which settings. */
@NullMarked
package dev.leanindex.cli.connect;

import org.jspecify.annotations.NullMarked;
