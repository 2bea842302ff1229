/** The library. Here is the refusal that all its parts throw. */
@NullMarked
package dev.leanindex.indexes;

import org.jspecify.annotations.NullMarked;
