/** Reads JSON and puts failures into words, alike in the CDK app and in every tool. */
@NullMarked
package dev.leanindex.internal.text;

import org.jspecify.annotations.NullMarked;
