# Only makes the tutorial's table. As a draft, it leaves the items as they are.
draft: true
tables:
  Orders:
    key: [PK, SK]
    indexes:
      GSI1: { key: [GSI1PK, GSI1SK] }
    entities:
      items:
        fields: { PK: keyText, SK: keyText }
