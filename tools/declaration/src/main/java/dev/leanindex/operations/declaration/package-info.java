/** Reads a declaration in YAML. */
@NullMarked
package dev.leanindex.operations.declaration;

import org.jspecify.annotations.NullMarked;
