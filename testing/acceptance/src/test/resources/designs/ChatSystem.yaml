tables:
  chat:
    name: Chat
    key: [PK, SK]
    indexes:
      RoomID_Comment_IDX: { key: [RoomID, CreatedAt], projection: all }
    entities:
      rooms:
        key: ["Room:{roomId}", meta]
        fields:
          roomId: { type: id, stored: false }
          createdBy: { type: keyText, attribute: CreatedBy }
      comments:
        key: ["User:{userId}", "{sentAt}"]
        fields:
          userId: { type: keyText, stored: false }
          sentAt: { type: time, stored: false }
          roomId: { type: keyText, attribute: RoomID, required: true }
          comment: { type: text, attribute: Comment }
          createdAt: { type: time, attribute: CreatedAt, default: now }
        indexes:
          RoomID_Comment_IDX: {}
