tables:
  shop:
    name: Shop
    existing:
      streamArn: arn:aws:dynamodb:us-east-1:123456789012:table/Shop/stream/2026-01-01T00:00:00.000
    key: [PK, SK]
    entities:
      customers:
        key: ["CUSTOMER#{customerId}", PROFILE]
        fields:
          customerId: {type: keyText, stored: false}
          name: text
      orders:
        key: ["CUSTOMER#{customerId}", "ORDER#{orderId}"]
        fields:
          customerId: {type: keyText, stored: false}
          orderId: {type: sortableId, stored: false}
          status: {type: choice, of: [paid, shipped], default: paid}
        actions:
          ship: {leaves: {status: paid}, set: {status: shipped}}
    collections:
      accounts: {key: "CUSTOMER#{customerId}"}
