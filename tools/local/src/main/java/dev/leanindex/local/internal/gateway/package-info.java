/** A stand-in for API Gateway. */
@NullMarked
package dev.leanindex.local.internal.gateway;

import org.jspecify.annotations.NullMarked;
