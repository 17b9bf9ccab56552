import { isDeepStrictEqual } from 'node:util'
import type pg from 'pg'
import type { Change } from '@shared/contract'
import type { Topic } from '@shared/contract/method'
import { groupBy } from '@shared/group-by'
import type { Connection } from './link'
import { tableTopics, type Announcement } from './table-topics'

// Each table has a trigger, made from `tableTopics`, that announces every row which a statement really changes. The
// announcement is a notice on the writer's own connection, so it arrives before the statement's result, whatever
// wrote the row: a query builder, raw SQL, COPY or a cascade.

type Queryable = Pick<Connection, 'query'>

/** The SQLSTATE that tells these notices from others. */
const noticeCode = 'FB001'
const prefix = 'announce_'

/** Past this many changes of one topic, reading all of it again is as quick as reading each part. */
const mostChanges = 500

function raising({ topic, workId = "''", chapterId = "''", key = "''", when = 'true' }: Announcement): string {
  const of = (row: string, sql: string) => sql.replaceAll('row.', `${row}.`)
  const message = `concat('${topic} ', ${workId}, ' ', ${chapterId}, ' ', ${key})`
  return `
    was := CASE WHEN TG_OP <> 'INSERT' AND ${of('OLD', when)} THEN ${of('OLD', message)} END;
    is_now := CASE WHEN TG_OP <> 'DELETE' AND ${of('NEW', when)} THEN ${of('NEW', message)} END;
    IF was IS NOT NULL THEN RAISE INFO USING ERRCODE = '${noticeCode}', MESSAGE = was; END IF;
    IF is_now <> coalesce(was, '') THEN RAISE INFO USING ERRCODE = '${noticeCode}', MESSAGE = is_now; END IF;`
}

/** The body of each table's trigger, by the database's name for the table. */
const triggerBodies = new Map(
  Object.entries(tableTopics)
    .filter(([, announcements]) => announcements.length > 0)
    .map(([table, announcements]) => [
      table.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
      `DECLARE was text; is_now text; BEGIN
        IF TG_OP = 'UPDATE' AND OLD *= NEW THEN RETURN NULL; END IF;
        ${announcements.map(raising).join('')}
        RETURN NULL;
      END`,
    ]),
)

async function installedBodies(connection: Queryable): Promise<Map<string, string>> {
  const { rows } = await connection.query<{ name: string; body: string }>(`
    SELECT proname AS name, prosrc AS body FROM pg_proc
    WHERE pronamespace = to_regnamespace(quote_ident(current_schema())) AND starts_with(proname, '${prefix}')`)
  return new Map(rows.map(({ name, body }) => [name.slice(prefix.length), body]))
}

/** Whether the database has the triggers that `tableTopics` now asks for. */
export const announcesChanges = async (connection: Queryable): Promise<boolean> =>
  isDeepStrictEqual(await installedBodies(connection), triggerBodies)

/** Runs `alter`, which may change any table, with no such triggers, and then makes them anew. */
export async function renewTriggers(connection: Queryable, alter: () => Promise<void>): Promise<void> {
  const installed = [...(await installedBodies(connection)).keys()]
  if (installed.length > 0) await connection.query(`DROP FUNCTION ${installed.map((t) => prefix + t).join()} CASCADE`)
  await alter()
  const statements = Array.from(
    triggerBodies,
    ([table, body]) => `
      CREATE FUNCTION ${prefix}${table}() RETURNS trigger LANGUAGE plpgsql AS $$${body}$$;
      CREATE TRIGGER announce AFTER INSERT OR UPDATE OR DELETE ON ${table}
        FOR EACH ROW EXECUTE FUNCTION ${prefix}${table}();`,
  )
  await connection.query(statements.join(''))
}

/** Adds to `changes` all that is announced on a connection. Returns the function that stops it. */
export function collectChanges(client: pg.ClientBase, changes: Change[]): () => void {
  function hear({ code, message = '' }: { code?: string; message?: string }): void {
    if (code !== noticeCode) return
    const [topic, workId, chapterId, key] = message.split(' ')
    changes.push({
      topic: topic as Topic,
      ...(workId && { workId }),
      ...(chapterId && { chapterId }),
      ...(key && { key }),
    })
  }
  client.on('notice', hear)
  return () => client.off('notice', hear)
}

/** Changes that outdate as much as these, with none twice. Very many in one topic of a work become one for all of it. */
export function condensed(changes: readonly Change[]): Change[] {
  const byTopic = groupBy(changes, ({ topic, workId = '' }) => `${topic} ${workId}`)
  return [...byTopic.values()].flatMap((same) => {
    const distinct = [...new Map(same.map((change) => [`${change.chapterId} ${change.key}`, change])).values()]
    return distinct.length > mostChanges ? distinct.slice(0, 1).map(({ chapterId, key, ...whole }) => whole) : distinct
  })
}
