/** Finds the declaration file, reads its YAML, and says what it serves. */
@NullMarked
package dev.leanindex.operations.declaration;

import org.jspecify.annotations.NullMarked;
