/** Which list answers a request. */
@NullMarked
package dev.leanindex.indexes.internal.lists;

import org.jspecify.annotations.NullMarked;
