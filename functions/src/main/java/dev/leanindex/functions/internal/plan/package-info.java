/** The routes and functions that follow from a catalog. */
@NullMarked
package dev.leanindex.functions.internal.plan;

import org.jspecify.annotations.NullMarked;
