/** Files that a kill or a second process cannot spoil. */
@NullMarked
package dev.leanindex.operations.internal.files;

import org.jspecify.annotations.NullMarked;
