/** The command line's entry point. */
@NullMarked
package dev.leanindex.cli;

import org.jspecify.annotations.NullMarked;
