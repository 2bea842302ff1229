tables:
  game:
    name: game-player-profiles
    key: [PK, SK]
    typeAttribute: Type
    collections:
      wholePlayer: { key: "{playerId}" }
    entities:
      players:
        type: Metadata
        key: ["{playerId}", "#METADATA#{playerId}"]
        fields:
          playerId: &player { type: id, attribute: PK }
          nickname: { type: text, attribute: Nickname }
          email: { type: text, attribute: Email }
          currency: { type: number, form: text, attribute: Currency }
          level: { type: number, form: text, attribute: PlayerLevel }
          createdAt: { type: time, form: epochSeconds, attribute: CreatedAt }
      friends:
        type: Friends
        key: ["{playerId}", "FRIENDS#{playerId}"]
        fields:
          playerId: *player
          friends: { type: list, of: map, attribute: FriendList }
      items:
        type: Item
        key: ["{playerId}", "ITEMS#{itemNumber:3}"]
        fields:
          playerId: *player
          itemNumber: { type: number, stored: false }
          name: { type: text, attribute: ItemName }
          kind: { type: choice, of: [Consumable, Armor, Weapon], attribute: ItemType }
          count: { type: number, form: text, attribute: ItemCount }
          effects: { type: map, attribute: ItemAttributes }
      equipment:
        type: Equipment
        key: ["{playerId}", "EQUIPMENTS#{equipmentId}"]
        fields:
          playerId: *player
          equipmentId: { type: keyText, stored: false }
          name: { type: text, attribute: EquipmentName }
          effects: { type: map, attribute: EquipmentAttributes }
      tasks:
        type: Task
        key: ["{playerId}", "TASK#{taskNumber:3}"]
        fields:
          playerId: *player
          taskNumber: { type: number, stored: false }
          name: { type: text, attribute: TaskName }
          status: { type: choice, of: [Available, InProgress, Completed], attribute: TaskStatus }
          reward: { type: map, attribute: TaskReward }
      activities:
        type: Activity
        key: ["{playerId}", "ACTIVITY#{activityNumber:3}"]
        fields:
          playerId: *player
          activityNumber: { type: number, stored: false }
          name: { type: text, attribute: ActivityName }
          startsAt: { type: time, form: epochSeconds, attribute: ActivityStartTime }
          reward: { type: map, attribute: ActivityReward }
