import { Readable } from "node:stream";

const READ_AHEAD = 128;

/** The rows under one prefix of the database, behind the callback interface of dynalite's actions. */
export class Keyspace {
  /**
   * @param {import("memory-level").MemoryLevel | import("level").Level} level
   * @param {string} prefix
   */
  constructor(level, prefix) {
    this.level = /** @type {import("level").Level} */ (level);
    this.prefix = prefix;
  }

  /**
   * @param {string} key
   * @param {Callback} done
   */
  get(key, done) {
    done(null, this.read(key));
  }

  /** @param {string} key */
  read(key) {
    const json = this.level.getSync(this.prefix + key);
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** @param {string} key */
  has(key) {
    return this.level.getSync(this.prefix + key) !== undefined;
  }

  clear() {
    return this.level.clear(this.#within({}));
  }

  /**
   * The values in a range of keys, some at a time.
   *
   * @param {KeyRange} [range]
   * @returns {AsyncGenerator<any[]>}
   */
  async *pages(range = {}) {
    const iterator = this.level.values(this.#within(range));
    try {
      for (let page; (page = await iterator.nextv(READ_AHEAD)).length;) {
        yield page.map((json) => JSON.parse(json));
      }
    } finally {
      await iterator.close();
    }
  }

  /** @param {KeyRange} [range] */
  createValueStream(range) {
    const pages = this.pages(range);
    return new Readable({
      objectMode: true,
      read() {
        pages.next().then(
          ({ value = [null] }) =>
            value.forEach((/** @type {unknown} */ row) => this.push(row)),
          (error) => this.destroy(error),
        );
      },
      destroy(error, done) {
        pages.return(undefined).then(() => done(error), done);
      },
    });
  }

  /** @param {KeyRange} range */
  #within({ gt, gte, lt, lte, ...rest }) {
    const { prefix } = this;
    return {
      ...rest,
      ...(gt ? { gt: prefix + gt } : { gte: prefix + (gte ?? "") }),
      ...(lte ? { lte: prefix + lte } : { lt: prefix + (lt ?? "\uffff") }),
    };
  }
}

/** @typedef {{gt?: string, gte?: string, lt?: string, lte?: string, limit?: number, reverse?: boolean}} KeyRange */
