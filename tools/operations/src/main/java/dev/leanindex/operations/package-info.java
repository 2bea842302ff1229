/** What all operations share: options, progress and failures. */
@NullMarked
package dev.leanindex.operations;

import org.jspecify.annotations.NullMarked;
