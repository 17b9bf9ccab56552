import { CamelCasePlugin, Kysely, PostgresDialect, type PostgresPool } from 'kysely'
import pLimit, { type LimitFunction } from 'p-limit'
import { contract, type AppEvent, type Change } from '@shared/contract'
import { isConnectionLost } from './faults'
import { currentJournal, notingRows } from './journal'
import { Connection, type Connector } from './link'
import type { Tables } from './schema'

/** Something to read through: the store itself, or a transaction, which also sees its own changes. */
export interface Session {
  readonly db: Kysely<Tables>
  readonly store: Store
  readonly uncommitted: readonly Change[]
}

export interface Tx extends Session {
  /** Declares a change to the transaction's work. Caches and windows hear of it after the commit. */
  changed(topic: Change['topic'], chapterId?: string, rowId?: string): void
}

/** A server that has just died may hand out one dead connection, and refuse the next, before the line is known lost. */
const writeAttempts = 3

function kyselyOver(connect: () => Promise<Connection>): Kysely<Tables> {
  const pool = { connect, end: () => Promise.resolve() } as unknown as PostgresPool
  return new Kysely({
    dialect: new PostgresDialect({ pool }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  })
}

/** The database of one library, and the source of its events. */
export class Store implements Session {
  readonly db: Kysely<Tables>
  readonly store = this
  readonly uncommitted = []
  /** Has connections of its own, on which the server refuses any write. */
  readonly readOnly: Session
  readonly #listeners = new Set<(event: AppEvent) => void>()
  readonly #queues = new Map<string | null, LimitFunction>()

  constructor(private readonly connector: Connector) {
    this.db = kyselyOver(() => connector.connect(false))
    this.readOnly = { db: kyselyOver(() => connector.connect(true)), store: this, uncommitted: [] }
  }

  /**
   * Runs one transaction. Those of a work run one at a time, as do those of the library as a whole (`null`). If the
   * connection is lost before the commit, `body` runs again on a new one. What it commits goes into the journal
   * of the call, if that has one.
   */
  write<T>(workId: string | null, body: (tx: Tx) => Promise<T>): Promise<T> {
    const queue = this.#queues.get(workId) ?? pLimit(1)
    this.#queues.set(workId, queue)
    const journal = currentJournal()
    return queue(async () => {
      for (let attempt = 1; ; attempt++) {
        const changes: Change[] = []
        const changed: Tx['changed'] = (topic, chapterId, rowId) =>
          changes.push({ topic, ...(workId && { workId }), ...(chapterId && { chapterId }), ...(rowId && { rowId }) })
        const progress = { committing: false }
        try {
          const [result, statements] = await this.db.transaction().execute(async (db) => {
            const run = () => body({ db, store: this, uncommitted: changes, changed })
            const outcome = journal ? await notingRows(db, run) : ([await run(), []] as const)
            progress.committing = true
            return outcome
          })
          journal?.statements.push(...statements)
          journal?.changes.push(...changes)
          return result
        } catch (error) {
          if (progress.committing || attempt === writeAttempts || !isConnectionLost(error)) throw error
        } finally {
          // A commit whose answer was lost may have happened.
          if (progress.committing && changes.length > 0) this.emit({ type: 'changed', changes })
        }
      }
    })
  }

  /** Lends a connection for SQL that Kysely cannot write. If `use` fails, whatever it had begun is rolled back. */
  async withConnection<T>(use: (connection: Connection) => Promise<T>): Promise<T> {
    const connection = await this.connector.connect(false)
    let failed = true
    try {
      const result = await use(connection)
      failed = false
      return result
    } finally {
      connection.release(failed)
    }
  }

  emit(event: AppEvent): void {
    for (const listener of this.#listeners) listener(event)
  }

  /** Outdates every cache and every query of the window. */
  changedEverything(): void {
    const topics = Object.values(contract).flatMap(({ watches, watchesBook }) => [...watches, ...watchesBook])
    this.emit({ type: 'changed', changes: Array.from(new Set(topics), (topic) => ({ topic })) })
  }

  subscribe(listener: (event: AppEvent) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  async close(): Promise<void> {
    await Promise.all([...this.#queues.values()].map((queue) => queue(() => undefined)))
    await this.connector.close()
  }
}

/** The transaction that is open on a connection. It has caches of its own, and tells no one of its changes. */
export function transactionOn({ client }: Connection): Tx {
  const store = new Store({ connect: () => Promise.resolve(new Connection(client)), close: () => Promise.resolve() })
  return { db: store.db, store, uncommitted: [], changed: () => undefined }
}

/** Splits rows so that one INSERT stays well under the protocol's 65,535 parameters. */
export function inBatches<Row>(rows: readonly Row[], size = 1000): Row[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, at) => rows.slice(at * size, (at + 1) * size))
}

/** A value for a nullable JSON column. */
export const jsonOrNull = (value: object | null | undefined): string | null => (value ? JSON.stringify(value) : null)
