/** What is wrong with a declaration or a name, and what may have been meant. */
@NullMarked
package dev.leanindex.indexes.internal.mistakes;

import org.jspecify.annotations.NullMarked;
