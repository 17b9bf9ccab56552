import { execFile } from 'node:child_process'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import getPort from 'get-port'
import pg from 'pg'

export const debiansPostgres = '/usr/lib/postgresql/15/bin'

/**
 * A server as an author might have it, from the programs in `bin`: stock settings, a language's own collation, and a
 * database whose owner is no superuser.
 */
export async function startOwnServer(bin, folder) {
  const asUser = process.getuid() === 0 ? ['unshare', '--user', '--map-user=1000', '--map-group=1000'] : ['env']
  const run = (tool, ...args) =>
    promisify(execFile)(asUser[0], [...asUser.slice(1), join(bin, tool), '-D', 'cluster', ...args], { cwd: folder })
  const administrator = { host: '127.0.0.1', port: await getPort(), user: 'postgres', password: 'admin' }
  const connection = { ...administrator, user: 'author', password: 'own-server-pass', database: 'fubi' }

  await writeFile(join(folder, 'password'), administrator.password)
  const locale = ['--encoding=UTF8', '--locale=C.UTF-8', '--locale-provider=icu', '--icu-locale=en-US']
  await run('initdb', '--no-sync', '-U', 'postgres', '--auth=scram-sha-256', '--pwfile=password', ...locale)
  await run(
    'pg_ctl',
    'start',
    '--log=log',
    '-o',
    `-p ${administrator.port} -k '' -h 127.0.0.1 -c timezone=Asia/Shanghai`,
  )
  const client = new pg.Client(administrator)
  await client.connect()
  await client.query(`CREATE ROLE author LOGIN CREATEDB PASSWORD '${connection.password}'`)
  await client.query('CREATE DATABASE fubi OWNER author')
  await client.end()
  return { connection, administrator, stop: () => run('pg_ctl', 'stop', '--mode=immediate') }
}
