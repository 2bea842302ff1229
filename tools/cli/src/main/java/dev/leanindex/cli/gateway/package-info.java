/** A stand-in for API Gateway. */
@NullMarked
package dev.leanindex.cli.gateway;

import org.jspecify.annotations.NullMarked;
