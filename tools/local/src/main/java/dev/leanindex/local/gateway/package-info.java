/** A stand-in for API Gateway. */
@NullMarked
package dev.leanindex.local.gateway;

import org.jspecify.annotations.NullMarked;
