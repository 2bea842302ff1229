/** Spells values as DynamoDB JSON, as YAML, for a shell and for people. */
@NullMarked
package dev.leanindex.operations.internal.formats;

import org.jspecify.annotations.NullMarked;
