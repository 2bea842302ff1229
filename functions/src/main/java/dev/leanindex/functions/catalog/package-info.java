/** A service's declarations, and the settings of one deployment. */
@NullMarked
package dev.leanindex.functions.catalog;

import org.jspecify.annotations.NullMarked;
