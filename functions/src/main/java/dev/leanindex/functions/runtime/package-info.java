/** The tables of a catalog, for a function of your own. */
@NullMarked
package dev.leanindex.functions.runtime;

import org.jspecify.annotations.NullMarked;
