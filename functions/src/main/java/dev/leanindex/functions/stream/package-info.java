/** The stream handler, for a function of your own. */
@NullMarked
package dev.leanindex.functions.stream;

import org.jspecify.annotations.NullMarked;
