import { randomUUID } from 'node:crypto'
import pg from 'pg'
import { inject, onTestFinished } from 'vitest'
import { Link } from '../../src-main/store/link'
import { Store } from '../../src-main/store/store'

function urlOf(database, role = 'postgres') {
  const { user, password, host, port } = inject(role)
  return `postgres://${user}:${password}@${host}:${port}/${database}`
}

/** Runs SQL on a connection of its own, and returns the rows. */
export async function runSql(url, text, values = []) {
  const client = new pg.Client(url)
  await client.connect()
  try {
    return (await client.query(text, values)).rows
  } finally {
    await client.end()
  }
}

/** The address of a new, migrated database that lasts for this test. */
export async function createDatabase() {
  const name = `test_${randomUUID().replaceAll('-', '')}`
  const administrator = urlOf('postgres', 'administrator')
  await runSql(administrator, `CREATE DATABASE ${name} TEMPLATE fubi OWNER ${inject('postgres').user}`)
  onTestFinished(() => runSql(administrator, `DROP DATABASE ${name} WITH (FORCE)`))
  return urlOf(name)
}

export async function openTestStore(databaseUrl) {
  const config = { connectionString: databaseUrl ?? (await createDatabase()) }
  const link = new Link(async () => ({ config }))
  await link.open()
  const store = new Store(link)
  onTestFinished(() => store.close())
  return store
}
