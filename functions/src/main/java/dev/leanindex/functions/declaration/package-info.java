/** The declaration file, once it is JSON, as a catalog. */
@NullMarked
package dev.leanindex.functions.declaration;

import org.jspecify.annotations.NullMarked;
