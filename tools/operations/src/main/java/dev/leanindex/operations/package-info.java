/** What every job takes and throws. */
@NullMarked
package dev.leanindex.operations;

import org.jspecify.annotations.NullMarked;
