tables:
  social:
    name: SNS
    key: [PK, SK]
    collections:
      userDetails: { key: "u#{userId}" }
    entities:
      profiles:
        key: ["u#{userId}", '"info"']
        fields:
          userId: &key { type: keyText, stored: false }
          name: text
          content: text
          imageUrl: text
          etc: text
      counts:
        key: ["u#{userId}", '"count"']
        fields:
          userId: *key
          followers: { type: number, attribute: "follower#" }
          following: { type: number, attribute: "following#" }
          posts: { type: number, attribute: "post#" }
      followers:
        key: ["u#{userId}#follower", "u#{followerId}"]
        fields: { userId: *key, followerId: *key }
      following:
        key: ["u#{userId}#following", "u#{followedId}"]
        fields: { userId: *key, followedId: *key }
      posts:
        key: ["u#{userId}#post", "p#{postId}"]
        fields:
          userId: *key
          postId: { type: id, stored: false }
          content: text
          imageUrl: text
          timestamp: { type: number, form: text }
      likes:
        key: ["p#{postId}#likelist", "u#{userId}"]
        fields: { postId: *key, userId: *key }
      likeCounts:
        key: ["p#{postId}#likecount", '"count"']
        fields:
          postId: *key
          likes: { type: number, form: text, attribute: etc }
      # The table has no ttl here, since its sample items expired in 2019.
      timeline:
        key: ["u#{userId}#timeline", "p#{postId}#u#{authorId}"]
        fields:
          userId: *key
          postId: *key
          authorId: *key
          expiresAt: { type: time, form: epochSeconds, attribute: ttl }
