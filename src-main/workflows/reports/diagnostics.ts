import { arch, release, totalmem } from 'node:os'
import { sql } from 'kysely'
import { version } from '../../../package.json'
import { latestLogLines } from '../../ledger/log'
import type { Session } from '../../store/store'

const code = sql<string | null>`failure ->> 'code'`.as('failure')

/** Only counts, codes and versions: a message can quote the story, and a title or an address can tell who wrote it. */
export async function diagnosticsOf({ db }: Session, logsFolder: string): Promise<string> {
  const {
    rows: [database],
  } = await sql<object>`SELECT current_setting('server_version') AS postgres,
    pg_database_size(current_database()) AS bytes, (SELECT max(name) FROM migrations) AS format`.execute(db)
  const works = await db
    .selectFrom('works')
    .leftJoin('chapters', 'chapters.workId', 'works.id')
    .select(['language', sql<number>`count(chapters.id)`.as('chapters'), sql<number | null>`sum(length)`.as('length')])
    .groupBy('works.id')
    .execute()
  const providers = await db.selectFrom('providers').select(['protocol', 'preset', 'model', 'keySource']).execute()
  const calls = await db
    .selectFrom('calls')
    .leftJoin('callEnds', 'callId', 'id')
    .select([
      'startedAt',
      'endedAt',
      'tier',
      'requestedModel',
      'fellBack',
      'finishReason',
      'inputTokens',
      'outputTokens',
      code,
    ])
    .orderBy('id', 'desc')
    .limit(30)
    .execute()
  const jobs = await db
    .selectFrom('jobs')
    .select(['createdAt', 'kind', 'state', 'done', 'total', code])
    .orderBy('id', 'desc')
    .limit(20)
    .execute()

  const { node, electron } = process.versions
  const system = {
    fubi: version,
    platform: process.platform,
    release: release(),
    arch: arch(),
    memory: totalmem(),
    node,
    electron,
  }
  const sections = {
    System: [system],
    Database: [database],
    Works: works,
    Providers: providers,
    'Latest calls': calls,
    'Latest jobs': jobs,
  }
  return [
    ...Object.entries(sections).map(([title, rows]) => [`# ${title}`, ...rows.map((row) => JSON.stringify(row))]),
    ['# Log', ...(await latestLogLines(logsFolder, 300))],
  ]
    .map((lines) => lines.join('\n'))
    .join('\n\n')
}
