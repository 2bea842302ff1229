/** Makes a catalog of a declaration in JSON. */
@NullMarked
package dev.leanindex.functions.internal.declaration;

import org.jspecify.annotations.NullMarked;
