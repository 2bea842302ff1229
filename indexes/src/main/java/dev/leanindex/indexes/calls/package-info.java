/** The budget of a request: its deadline, and what it has used. */
@NullMarked
package dev.leanindex.indexes.calls;

import org.jspecify.annotations.NullMarked;
