/** What {@code check} remarks on in a declaration that has no mistakes. */
@NullMarked
package dev.leanindex.operations.internal.check;

import org.jspecify.annotations.NullMarked;
