/** The OpenAPI document of a catalog. */
@NullMarked
package dev.leanindex.openapi.internal;

import org.jspecify.annotations.NullMarked;
