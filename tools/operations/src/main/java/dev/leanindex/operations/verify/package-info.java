/** Live tables against the declaration, and the way from one to the other. */
@NullMarked
package dev.leanindex.operations.verify;

import org.jspecify.annotations.NullMarked;
