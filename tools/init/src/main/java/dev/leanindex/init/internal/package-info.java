/** Drafts a declaration from stored items. */
@NullMarked
package dev.leanindex.init.internal;

import org.jspecify.annotations.NullMarked;
