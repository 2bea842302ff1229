/** The command line: options and printing. The work is done by the operations. */
@NullMarked
package dev.leanindex.cli;

import org.jspecify.annotations.NullMarked;
