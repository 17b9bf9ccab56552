import pg from 'pg'
import { columnList, foreignKeysOf, tablesOf } from '../../src-main/store/catalogue'
import { newId } from '../../src-main/store/ids'
import { Connection } from '../../src-main/store/link'
import { transactionOn } from '../../src-main/store/store'
import { closeAbandonedWork } from '../../src-main/workflows/backup/abandoned'
import { base64, openSample } from './app'
import { answers } from './fourth-chapter'

/** Text that would break out of SQL, HTML, a file's name or a row of COPY, were it not kept as text. */
export const awkward = `../a\\b'); DROP TABLE works; -- <img src=x onerror=alert(1)> \\N \\. "𠮷" $1`

/** A seeded source of numbers from 0 to 1. */
export function randomFrom(seed) {
  let state = seed
  return () => {
    state = (state + 0x9e3779b9) | 0
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32
  }
}

export async function withConnection(config, use) {
  const client = new pg.Client(config)
  client.on('error', () => undefined)
  await client.connect()
  try {
    return await use(new Connection(client))
  } finally {
    await client.end()
  }
}

/** The sample after a turn of the chapter loop, and a second, imported work. */
export async function openPopulated(platform) {
  const fubi = await openSample({ ...answers, continuity: { findings: [] } }, platform)
  const { call, ref, refs, workId } = fubi
  await call('preferences.set', { theme: 'night', place: null })
  await call('providers.setModel', {
    providerId: fubi.provider.id,
    model: 'scripted',
    price: { input: 2, output: 8, cacheRead: null, cacheWrite: null },
    window: null,
  })
  const subject = { ...ref, candidateId: (await call('drafts.write', ref)).id }
  await call('review.check', subject)
  await call('review.accept', { ...subject, commandId: 'c', rationale: awkward })
  await fubi.type(refs[1], `${(await call('chapters.text', refs[1])).plain}\n${awkward}`)
  await call('publishing.set', { workId, chapterIds: [refs[0].chapterId], state: 'published' })
  const book = 'Chapter 1: Tide\nThe sea went out.\nChapter 2: Salt\nIt came back.'
  const { work: other } = await call('import.text', { fileName: 'Salt.txt', base64: base64(book) })
  await call('works.update', { workId: other.id, title: awkward })
  return { ...fubi, otherId: other.id }
}

const samples = {
  text: [awkward + '\t\r\n', '', '2027-01-02'],
  int4: [1, 0, 2],
  int8: [1],
  float8: [0.1 + 0.2],
  bool: [true, false],
  timestamptz: ['2027-01-02 03:04:05.678901+08'],
  bytea: [Buffer.from([0, 9, 10, 92, 255])],
  json: ['{ "b": 1,\n"a": [] }'],
  jsonb: ['{"a": "\\t"}', 'null'],
  _text: [['a,b', '"']],
  _int4: [[1]],
}

/** Puts a made-up row in each table that has none, or none of this work. Gives the tables that took none. */
export function fillEmptyTables(databaseUrl, workId) {
  return withConnection(databaseUrl, async (connection) => {
    const random = randomFrom(11)
    const pick = (choices) => choices[Math.floor(random() * choices.length)]
    const keys = await foreignKeysOf(connection)
    const rowsOf = async (sql, values) => (await connection.query(sql, values)).rows

    async function tryFilling(table) {
      const columns = await rowsOf(
        `SELECT attname AS name, typname AS type, NOT attnotnull AS nullable, atthasdef OR attidentity <> '' AS defaulted,
          (SELECT string_agg(pg_get_constraintdef(k.oid), '') FROM pg_constraint k
            WHERE conrelid = attrelid AND contype = 'c' AND conkey = ARRAY[attnum]) AS rule
         FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
         WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped`,
        [table],
      )
      for (let attempt = 0; attempt < 200; attempt++) {
        const row = {}
        for (const { name, type, rule } of columns.filter(({ defaulted }) => !defaulted))
          row[name] = name === 'id' ? newId('made') : pick(rule?.match(/(?<=')\w+(?='::text)/g) ?? samples[type])
        for (const key of keys.filter((each) => each.table === table)) {
          const parents = await rowsOf(`SELECT * FROM ONLY ${key.parent}`)
          const parent = pick(parents.filter((each) => !('work_id' in each) || each.work_id === workId))
          key.columns.forEach((column, at) => (row[column] = parent?.[key.parentColumns[at]] ?? null))
        }
        for (const { name, nullable } of columns) if (nullable && name in row && random() < 0.5) row[name] = null
        if ('work_id' in row) row.work_id = workId
        const places = Object.keys(row).map((_, at) => `$${at + 1}`)
        const insert = `INSERT INTO ${table} (${columnList(Object.keys(row))}) VALUES (${places})`
        if (await connection.query(insert, Object.values(row)).catch(() => false)) return true
      }
      return false
    }

    const empty = new Set()
    for (const { name, columns } of await tablesOf(connection)) {
      const ofWork = columns.includes('work_id') ? `WHERE work_id = '${workId}'` : ''
      if ((await rowsOf(`SELECT FROM ${name} ${ofWork} LIMIT 1`)).length === 0) empty.add(name)
    }
    const waits = (table) => keys.some((key) => key.table === table && key.parent !== table && empty.has(key.parent))
    for (let before = Infinity; empty.size < before;) {
      before = empty.size
      for (const table of empty) if (!waits(table) && (await tryFilling(table))) empty.delete(table)
    }
    await closeAbandonedWork(transactionOn(connection))
    return [...empty]
  })
}

/** Every row of every table, in these columns or in all, as the server spells it. */
export function rowsIn(config, tables) {
  return withConnection(config, async (connection) => {
    const selects = (tables ?? (await tablesOf(connection))).map(
      ({ name, columns, only = 'true' }) =>
        `ARRAY(SELECT row(${columnList(columns)})::text COLLATE "C" FROM ONLY ${name} WHERE ${only} ORDER BY 1) AS ${name}`,
    )
    await connection.query(`SET timezone = 'GMT'`)
    return (await connection.query(`SELECT ${selects}`)).rows[0]
  })
}
