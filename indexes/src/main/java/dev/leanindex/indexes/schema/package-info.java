/** Declarations: tables, entities, fields, indexes and rules, checked as they are built. */
@NullMarked
package dev.leanindex.indexes.schema;

import org.jspecify.annotations.NullMarked;
