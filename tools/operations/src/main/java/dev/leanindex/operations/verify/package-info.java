/** Compares live tables with their declaration, and changes nothing. */
@NullMarked
package dev.leanindex.operations.verify;

import org.jspecify.annotations.NullMarked;
