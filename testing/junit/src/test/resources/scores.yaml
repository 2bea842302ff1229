tables:
  scores:
    key: [game, id]
    indexes:
      ranked: { key: [game, rankedPoints], local: true }
      byRound: { key: [[game, cup], [round, points]] }
    entities:
      scores:
        fields: { game: keyText, id: id, cup: keyText, round: number, points: number, valid: flag }
        indexes:
          ranked: { key: ["{game}", "{points}"], when: { valid: true }, selectedBy: ranked }
          byRound: {}
