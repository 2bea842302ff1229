/** Drafts a declaration from stored items. */
@NullMarked
package dev.leanindex.init;

import org.jspecify.annotations.NullMarked;
