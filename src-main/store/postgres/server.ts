import { randomUUID } from 'node:crypto'
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import getPort from 'get-port'
import pg from 'pg'
import { FubiError, messageOf } from '@shared/errors'
import { diskFull } from '../faults'
import { runPostgresTool } from './binaries'
import { clusterName, prepareCluster, superuser } from './cluster'
import { couldBeServer, pidFileOf, readPidFile } from './pid-file'
import { freeMegabytes, tendReserve } from './reserve'

export interface Server {
  connection: pg.ClientConfig
  stop(): Promise<void>
}

const database = 'fubi'
const logFile = 'logs/postgres.log'
/** Beside the cluster, so that one which will not start has had nothing written to it. */
const proofFile = 'proof'
/** Long enough for recovery after a crash, on a slow disk. */
const patience = 60_000
/** How long a server that exits as it starts is tried again: a killed one's processes take a moment to go. */
const retryPeriod = 4_000

/**
 * Readies the server at this address for the app. It is `foreign` when it serves another folder, as it does for a
 * library that was copied while open: the copy has the same pid file and the same password.
 */
async function adopt(connection: pg.ClientConfig, proof: string): Promise<'ready' | 'foreign' | 'silent'> {
  const client = new pg.Client({ ...connection, database: 'postgres', connectionTimeoutMillis: 1000 })
  client.on('error', () => undefined)
  try {
    await client.connect()
    const { rows } = await client.query<{ proof: string | null; created: boolean }>(
      'SELECT pg_read_file($1, true) AS proof, EXISTS (SELECT FROM pg_database WHERE datname = $2) AS created',
      [`../${proofFile}`, database],
    )
    if (rows[0]?.proof !== proof) return 'foreign'
    await client.query(
      `SELECT pg_terminate_backend(pid, 2000) FROM pg_stat_activity WHERE datname = $1 AND backend_type = 'client backend'`,
      [database],
    )
    if (!rows[0].created) {
      await client.query(
        `CREATE DATABASE ${database} TEMPLATE template0 ENCODING 'UTF8' LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C.UTF-8'`,
      )
    }
    return 'ready'
  } catch {
    return 'silent'
  } finally {
    await client.end()
  }
}

async function startFailure(folder: string, cause: string): Promise<FubiError> {
  const log = await readFile(join(folder, logFile), 'utf8').catch(() => '')
  const reason = log.match(/(?<=(?:FATAL|PANIC): +)\S.*/g)?.findLast((line) => !line.includes('system is')) ?? cause
  if ((await freeMegabytes(folder)) < 16) return diskFull()
  return new FubiError('library_unavailable', `The library's database did not start: ${reason}`)
}

const control = (folder: string, ...args: string[]) => runPostgresTool('pg_ctl', args, folder, clusterName)

/** Stops the library's server, if one is running. Needs the library's lock. */
export async function stopServer(folder: string): Promise<void> {
  const cluster = join(folder, clusterName)
  // `pg_ctl stop` signals whichever process the pid file names.
  const running = async () => couldBeServer((await readPidFile(cluster))?.pid ?? NaN, cluster)
  if (!(await running())) return
  await control(folder, 'stop', '--mode=fast', '--no-wait').catch(() => undefined)
  for (const end = performance.now() + patience; performance.now() < end && (await running());) await sleep(4)
}

/** Starts the library's own Postgres, or takes over the one that a killed app left running. Needs the library's lock. */
export async function startServer(folder: string): Promise<Server> {
  await tendReserve(folder)
  const password = await prepareCluster(folder)
  const cluster = join(folder, clusterName)
  const proof = randomUUID()
  await writeFile(join(folder, proofFile), proof)
  await mkdir(join(folder, 'logs'), { recursive: true })
  const stop = () => stopServer(folder)

  // `pg_ctl` looks at the server only ten times a second, so it is left to notice failure while we try to connect.
  const launch = { running: false, error: '' }
  for (const began = performance.now(); performance.now() - began < patience; await sleep(4)) {
    const claim = await readPidFile(cluster)
    if (claim && (await couldBeServer(claim.pid, cluster))) {
      const connection = { host: '127.0.0.1', port: claim.port, user: superuser, password, database, ssl: false }
      const outcome = claim.port > 0 ? await adopt(connection, proof) : 'silent'
      if (outcome === 'ready') return { connection, stop }
      if (outcome === 'silent') continue
    }
    if (launch.running) continue
    if (launch.error && performance.now() - began > retryPeriod) break
    if (claim) await rm(pidFileOf(cluster), { force: true })
    launch.running = true
    void control(folder, 'start', '--silent', `--log=${logFile}`, '-o', `-p ${await getPort({ host: '127.0.0.1' })}`)
      .catch((error: unknown) => (launch.error = messageOf(error)))
      .finally(() => (launch.running = false))
  }
  await stop()
  throw await startFailure(folder, launch.error || 'it did not answer')
}
