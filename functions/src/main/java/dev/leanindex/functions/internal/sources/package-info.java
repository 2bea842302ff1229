/** Where a deployment's declaration and settings come from, and their names there. */
@NullMarked
package dev.leanindex.functions.internal.sources;

import org.jspecify.annotations.NullMarked;
