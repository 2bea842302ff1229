/**
 * Reads items and lists, with the second hop and its recheck. The path of a page uses plain loops,
 * since streams and capturing lambdas are slow under Lambda's first compiler tier.
 */
@NullMarked
package dev.leanindex.indexes.read;

import org.jspecify.annotations.NullMarked;
