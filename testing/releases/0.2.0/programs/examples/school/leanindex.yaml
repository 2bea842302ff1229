# yaml-language-server: $schema=../../docs/leanindex.schema.json
# An evening school in one table: five entities on four indexes.
tables:
  school:
    key: [PK, SK]
    typeAttribute: kind
    indexes:
      GSI1: { key: [GSI1PK, GSI1SK] }
      GSI2: { key: [GSI2PK, GSI2SK], projection: [kind, status, question] }
      inverted: { key: [SK, PK] }
      byEmail: { key: [email] }
    collections:
      courseDetails: { key: "COURSE#{courseId}" }
    entities:
      courses:
        type: course
        key: ["COURSE#{courseId}", COURSE]
        fields:
          courseId: { type: id, stored: false }
          title: { type: text, max: 200, required: true }
          level: { type: choice, of: [beginner, advanced], default: beginner }
          startsOn: date
          price: number
          tags: { type: set, of: keyText }
          venue: map
        indexes:
          GSI1: { key: ["LEVEL#{level}", "{startsOn}#{courseId}"] }
      lessons:
        type: lesson
        key: ["COURSE#{courseId}", "LESSON#{number:3}"]
        fields:
          courseId: { type: keyText, stored: false }
          number: { type: number, stored: false }
          teacherId: { type: keyText, stored: false, required: true }
          room: { type: keyText, required: true }
          startsAt: { type: time, required: true }
          materials: { type: list, of: map }
        indexes:
          GSI1: { key: ["TEACHER#{teacherId}", "{room}#{startsAt}"] }
      students:
        type: student
        key: ["STUDENT#{studentId}", PROFILE]
        fields:
          studentId: { type: id, stored: false }
          name: text
          email: keyText
          photo: binary
        indexes:
          byEmail: {}
      enrolments:
        type: enrolment
        key: ["COURSE#{courseId}", "STUDENT#{studentId}"]
        fields:
          courseId: { type: keyText, stored: false }
          studentId: { type: keyText, stored: false }
          status: { type: choice, of: [waiting, enrolled], default: waiting }
          appliedAt: { type: time, default: now, fixed: true }
        indexes:
          inverted: {}
          GSI2:
            key: ["WAITING#{courseId}", "{appliedAt}"]
            when: { status: waiting }
            selectedBy: waiting
        actions:
          admit: { leaves: { status: waiting }, set: { status: enrolled } }
      questions:
        type: question
        key: ["COURSE#{courseId}", "QUESTION#{questionId}"]
        fields:
          courseId: { type: keyText, stored: false }
          questionId: { type: sortableId, stored: false }
          question: { type: text, max: 2000, required: true }
          priority: { type: choice, of: [low, normal, high], default: normal }
          askedAt: { type: time, default: now, fixed: true }
          tutorId: keyText
        indexes:
          GSI2:
            key: [UNANSWERED, "{priority:-rank}#{askedAt}"]
            when: { tutorId: { present: false } }
            selectedBy: unanswered
            sharded: true
        claim: { selectedBy: unanswered, field: tutorId }
