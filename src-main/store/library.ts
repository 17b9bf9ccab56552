import { mkdir, open, readFile, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { tryLock } from 'fs-native-extensions'
import pg from 'pg'
import { FubiError, messageOf } from '@shared/errors'
import { assertKnownHistory, migrate, migrationNames } from './migrate'
import { startServer } from './postgres/server'
import { Store } from './store'

export interface LibraryLocation {
  folder: string
  /** The author's own server, in place of the bundled one. */
  databaseUrl?: string
}

export interface Library {
  store: Store
  close(): Promise<void>
}

type Defer = (cleanUp: () => Promise<void>) => void

/** "fubi" in ASCII. */
const advisoryLockKey = 0x66756269

const inUse = (what: string) =>
  new FubiError('library_in_use', `${what} is open in another Fubi window or command. Close that one first.`)

async function connect(connection: pg.ClientConfig): Promise<pg.Client> {
  const client = new pg.Client({ ...connection, connectionTimeoutMillis: 10_000 })
  client.on('error', () => undefined)
  await client.connect()
  return client
}

async function openBundled(folder: string, defer: Defer): Promise<pg.ClientConfig> {
  await mkdir(folder, { recursive: true, mode: 0o700 })
  // The system drops this lock when the process dies, however it dies.
  const lock = await open(join(folder, 'lock'), 'a')
  defer(() => lock.close())
  if (!tryLock(lock.fd)) throw inUse(`The library ${folder}`)

  // A copy of the migration history, so that a newer library is refused before a server writes to its files.
  const formatFile = join(folder, 'format')
  const recorded = await readFile(formatFile, 'utf8').catch(() => '')
  assertKnownHistory(recorded.match(/\S+/g) ?? [])

  const server = await startServer(folder)
  defer(() => server.stop())
  const client = await connect(server.connection)
  await migrate(client).finally(() => client.end())

  const format = `${migrationNames.join('\n')}\n`
  if (recorded !== format) {
    await writeFile(`${formatFile}.new`, format, { flush: true })
    await rename(`${formatFile}.new`, formatFile)
  }
  return server.connection
}

async function openOwnServer(connectionString: string, defer: Defer): Promise<pg.ClientConfig> {
  const holder = await connect({ connectionString })
  defer(() => holder.end())
  const { rows } = await holder.query<{ locked: boolean }>('SELECT pg_try_advisory_lock($1) AS locked', [
    advisoryLockKey,
  ])
  if (!rows[0]?.locked) throw inUse('This database')
  await migrate(holder)
  return { connectionString }
}

/** Takes the library for this process alone, creating it when it is missing. */
export async function openLibrary({ folder, databaseUrl }: LibraryLocation): Promise<Library> {
  const cleanUps: Parameters<Defer>[0][] = []
  const defer: Defer = (cleanUp) => cleanUps.unshift(cleanUp)
  async function close(): Promise<void> {
    for (const cleanUp of cleanUps.splice(0)) await cleanUp()
  }

  try {
    const store = new Store(await (databaseUrl ? openOwnServer(databaseUrl, defer) : openBundled(folder, defer)))
    defer(() => store.close())
    return { store, close }
  } catch (error) {
    await close()
    if (error instanceof FubiError) throw error
    throw new FubiError('library_unavailable', `The library could not be opened: ${messageOf(error)}`)
  }
}
