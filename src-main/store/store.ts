import { CamelCasePlugin, Kysely, PostgresDialect } from 'kysely'
import pLimit, { type LimitFunction } from 'p-limit'
import pg from 'pg'
import type { AppEvent, Change } from '@shared/contract'
import type { Tables } from './schema'

/** Something to read through: the store itself, or a transaction, which also sees its own changes. */
export interface Session {
  readonly db: Kysely<Tables>
  readonly store: Store
  readonly uncommitted: readonly Change[]
}

export interface Tx extends Session {
  /** Declares a change to the transaction's work. Caches and windows hear of it after the commit. */
  changed(topic: Change['topic'], chapterId?: string): void
}

const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.TIMESTAMPTZ, (value) => new Date(value).toISOString())
types.setTypeParser(pg.types.builtins.INT8, Number)

/** The database of one library, and the source of its events. */
export class Store implements Session {
  readonly db: Kysely<Tables>
  readonly store = this
  readonly uncommitted = []
  readonly #listeners = new Set<(event: AppEvent) => void>()
  readonly #queues = new Map<string | null, LimitFunction>()

  constructor(connection: pg.ClientConfig) {
    const pool = new pg.Pool({ ...connection, types, max: 8 })
    // A broken connection fails the query that is using it, if any, and the pool makes a new one.
    pool.on('error', () => undefined)
    pool.on('connect', (client) => client.on('error', () => undefined))
    this.db = new Kysely({
      dialect: new PostgresDialect({ pool }),
      plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
    })
  }

  /** Runs one transaction. Those of a work run one at a time, as do those of the library as a whole (`null`). */
  write<T>(workId: string | null, body: (tx: Tx) => Promise<T>): Promise<T> {
    const queue = this.#queues.get(workId) ?? pLimit(1)
    this.#queues.set(workId, queue)
    return queue(async () => {
      const changes: Change[] = []
      const changed: Tx['changed'] = (topic, chapterId) =>
        changes.push({ topic, ...(workId && { workId }), ...(chapterId && { chapterId }) })
      const result = await this.db
        .transaction()
        .execute((db) => body({ db, store: this, uncommitted: changes, changed }))
      if (changes.length > 0) this.emit({ type: 'changed', changes })
      return result
    })
  }

  emit(event: AppEvent): void {
    for (const listener of this.#listeners) listener(event)
  }

  subscribe(listener: (event: AppEvent) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  async close(): Promise<void> {
    await Promise.all([...this.#queues.values()].map((queue) => queue(() => undefined)))
    await this.db.destroy()
  }
}

/** Splits rows so that one INSERT stays well under the protocol's 65,535 parameters. */
export function inBatches<Row>(rows: readonly Row[], size = 1000): Row[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, at) => rows.slice(at * size, (at + 1) * size))
}

/** A value for a nullable JSON column. */
export const jsonOrNull = (value: object | null | undefined): string | null => (value ? JSON.stringify(value) : null)
