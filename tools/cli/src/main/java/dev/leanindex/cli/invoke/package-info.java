/** One event through one handler. */
@NullMarked
package dev.leanindex.cli.invoke;

import org.jspecify.annotations.NullMarked;
