# A local index, and a global one with several attributes on each side of its key.
tables:
  matches:
    key: [cup, id]
    indexes:
      byScore: { key: [cup, score], local: true, projection: [region] }
      byRound: { key: [[cup, region], [round, score]] }
    entities:
      matches:
        fields: { cup: keyText, id: id, region: keyText, round: number, score: number }
        indexes: { byScore: { selectedBy: best }, byRound: {} }
