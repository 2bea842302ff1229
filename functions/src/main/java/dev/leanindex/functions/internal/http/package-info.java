/** Answers the events of API Gateway. */
@NullMarked
package dev.leanindex.functions.internal.http;

import org.jspecify.annotations.NullMarked;
