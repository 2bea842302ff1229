package dev.leanindex.operations.cost;

/**
 * What is done with a table in a month.
 *
 * @param reads pages listed
 * @param wholePercent the share of pages that need a field which an INCLUDE index lacks
 * @param consistent whether lists read consistently: the table, or a local index that answers them
 * @param writes writes that reach every index, such as creates and deletes
 * @param edits updates of an included field, which change no index key
 */
public record Traffic(
    double reads,
    int pageSize,
    double wholePercent,
    boolean consistent,
    double writes,
    double edits) {}
