import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import pg from 'pg'
import { migrate } from '../../src-main/store/migrate'
import { startServer } from '../../src-main/store/postgres/server'
import { startOwnServer } from './own-server'

/**
 * One Postgres for the whole run, whose migrated database is the template for each test's own: the bundled one, or an
 * author's own, made from the programs in FUBI_TEST_SERVER_BIN.
 */
export default async function startSharedServer(project) {
  const folder = await mkdtemp(join(tmpdir(), 'fubi-tests-'))
  const bin = process.env.FUBI_TEST_SERVER_BIN
  const server = await (bin ? startOwnServer(bin, folder) : startServer(folder))
  const client = new pg.Client(server.connection)
  await client.connect()
  await migrate(client)
  await client.end()
  project.provide('postgres', server.connection)
  project.provide('administrator', server.administrator ?? server.connection)
  return async () => {
    await server.stop()
    await rm(folder, { recursive: true })
  }
}
