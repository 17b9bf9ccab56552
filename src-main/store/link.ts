import { Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { FubiError, toFailure, type Failure } from '@shared/errors'
import { connectionLost, explainQueryFault, isConnectionLost } from './faults'

const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.TIMESTAMPTZ, (value) => new Date(value).toISOString())
types.setTypeParser(pg.types.builtins.INT8, Number)

const redialMs = 1000
/** How long work waits for a lost line: a reply that was paid for is then still stored. */
const patienceMs = 10 * 60_000

/** One connection, on loan. Its errors name their cause: a full disk, a lost connection. */
export class Connection {
  #broken = false

  constructor(
    readonly client: pg.ClientBase,
    private readonly giveBack: (broken: boolean) => void = () => undefined,
  ) {}

  async query<Row extends pg.QueryResultRow>(text: string, values?: readonly unknown[]): Promise<pg.QueryResult<Row>> {
    try {
      return await this.client.query<Row>(text, values as unknown[])
    } catch (error) {
      const fault = explainQueryFault(error)
      this.#broken ||= isConnectionLost(fault)
      throw fault
    }
  }

  /** A connection that is released as broken is closed, which rolls back whatever it had begun. */
  release(broken = false): void {
    this.giveBack(broken || this.#broken)
  }
}

/** Where a store gets its connections. */
export interface Connector {
  connect(readOnly: boolean): Promise<Connection>
  close(): Promise<void>
}

/** The way to a server for as long as `lost` has not settled. */
export interface Line {
  config: pg.ClientConfig
  lost?: Promise<unknown>
  hangUp?: () => Promise<void>
}

/** The connections of one line. */
class Pools {
  readonly #sockets = new Set<Socket>()
  readonly writing: pg.Pool
  readonly reading: pg.Pool

  constructor(readonly line: Line) {
    const stream = () => {
      const socket = new Socket()
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)))
      return socket
    }
    const poolOf = (min: number, max: number, setting: string) => {
      const options = `${line.config.options ?? ''} -c synchronous_commit=on -c datestyle=ISO ${setting}`
      const pool = new pg.Pool({ ...line.config, options, types, min, max, stream })
      // A broken connection fails the query that is using it, if any, and the pool makes a new one.
      pool.on('error', () => undefined)
      return pool.on('connect', (client) => client.on('error', () => undefined))
    }
    // A screen asks for several things at once, and a new connection takes longer than any of them.
    this.writing = poolOf(3, 8, '')
    this.reading = poolOf(1, 2, '-c default_transaction_read_only=on')
  }

  /** Fails at once the queries that would otherwise wait on a dead line. */
  cut(): void {
    for (const socket of this.#sockets) socket.destroy()
    void this.line.hangUp?.()
  }

  async close(): Promise<void> {
    await Promise.all([this.writing.end(), this.reading.end()])
    await this.line.hangUp?.()
  }
}

/** Keeps a line to the library's server, and dials again, until it succeeds, whenever the line is lost. */
export class Link implements Connector {
  /** Why there is no line, while there is none. */
  fault: Failure | null = null
  /** Called when `fault` has changed. */
  onChange: () => void = () => undefined
  #pools: Pools | undefined
  #dialling: Promise<void> | undefined
  #timer: NodeJS.Timeout | undefined
  #closed = false
  #patient = true

  constructor(private readonly dial: () => Promise<Line>) {}

  /** Dials for the first time, and fails as `dial` does. */
  async open(): Promise<void> {
    this.#adopt(await this.dial())
  }

  /** Waits while there is no line. */
  async connect(readOnly: boolean): Promise<Connection> {
    for (const end = performance.now() + patienceMs; ; await sleep(20)) {
      if (this.#closed) throw new FubiError('interrupted', 'The library has been closed.')
      const pools = this.#pools
      try {
        const client = await (readOnly ? pools?.reading : pools?.writing)?.connect()
        if (client) return new Connection(client, (broken) => client.release(broken))
      } catch (error) {
        const fault = explainQueryFault(error)
        if (!pools || !isConnectionLost(fault)) throw fault
        this.#lose(pools, error)
      }
      if (this.fault && !(this.#patient && performance.now() < end)) throw FubiError.from(this.fault)
    }
  }

  /** From now on, what needs a line that is lost fails at once. */
  stopWaiting(): void {
    this.#patient = false
  }

  async close(): Promise<void> {
    this.#closed = true
    clearTimeout(this.#timer)
    await this.#dialling
    const pools = this.#pools
    this.#pools = undefined
    await pools?.close()
  }

  #adopt(line: Line): void {
    const pools = (this.#pools = new Pools(line))
    void line.lost?.then((cause) => this.#lose(pools, cause))
  }

  #lose(pools: Pools, cause: unknown): void {
    if (this.#pools !== pools) return
    this.#pools = undefined
    pools.cut()
    this.#report(toFailure(connectionLost(cause)))
    this.#redialIn(0)
  }

  #redialIn(delayMs: number): void {
    if (!this.#closed) this.#timer = setTimeout(() => void (this.#dialling = this.#redial()), delayMs)
  }

  async #redial(): Promise<void> {
    try {
      await this.open()
      this.#report(null)
    } catch (error) {
      this.#report(toFailure(error instanceof FubiError ? error : connectionLost(error)))
      this.#redialIn(redialMs)
    }
  }

  #report(fault: Failure | null): void {
    if (fault?.message === this.fault?.message) return
    this.fault = fault
    this.onChange()
  }
}
