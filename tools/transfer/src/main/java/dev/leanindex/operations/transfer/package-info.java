/** Import and export, as JSON Lines and CSV. */
@NullMarked
package dev.leanindex.operations.transfer;

import org.jspecify.annotations.NullMarked;
