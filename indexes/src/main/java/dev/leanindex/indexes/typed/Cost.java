package dev.leanindex.indexes.typed;

/**
 * What a page took.
 *
 * @param readUnits as DynamoDB reported them
 * @param staleRows index rows that were dropped because their item no longer belonged
 */
public record Cost(double readUnits, int calls, int staleRows) {}
