/** Key templates: makes keys of values, and reads values back from keys. */
@NullMarked
package dev.leanindex.indexes.internal.keys;

import org.jspecify.annotations.NullMarked;
