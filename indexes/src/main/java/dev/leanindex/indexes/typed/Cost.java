package dev.leanindex.indexes.typed;

import static org.apiguardian.api.API.Status.STABLE;

import org.apiguardian.api.API;

/**
 * What a page took.
 *
 * @param readUnits as DynamoDB reported them
 * @param staleRows index rows that were dropped because their item no longer belonged
 */
@API(status = STABLE)
public record Cost(double readUnits, int calls, int staleRows) {}
