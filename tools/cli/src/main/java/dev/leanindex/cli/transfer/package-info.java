/** The import and export commands, for JSON Lines and CSV. */
@NullMarked
package dev.leanindex.cli.transfer;

import org.jspecify.annotations.NullMarked;
