/** The OpenAPI document of a catalog. */
@NullMarked
package dev.leanindex.openapi;

import org.jspecify.annotations.NullMarked;
