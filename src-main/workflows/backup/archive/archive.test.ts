import { existsSync } from 'node:fs'
import { readdir, readFile, writeFile } from 'node:fs/promises'
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test, vi } from 'vitest'
import { base64, openSample, openTestApp, temporaryFolder } from '@tests/support/app'
import { createDatabase } from '@tests/support/database'
import { awkward, fillEmptyTables, openPopulated, rowsIn, withConnection } from '@tests/support/populated'
import { foreignKeysOf, tablesOf, workColumnOf } from '../../../store/catalogue'
import { withoutIdTails } from '../../../store/ids'

async function backUp({ call }, input = {}) {
  return (await call('backups.create', { file: join(await temporaryFolder(), '我的 备份.zip'), ...input })).file
}

test('every table follows the rules that let backups and purges go by the catalogue', async () => {
  await withConnection(await createDatabase(), async (connection) => {
    const tables = await tablesOf(connection)
    const keys = await foreignKeysOf(connection)
    const owned = (name) => Boolean(workColumnOf(tables.find((table) => table.name === name)))
    const { rows: uniques } = await connection.query(`
      SELECT indrelid::regclass::text AS table, pg_get_indexdef(indexrelid) AS definition
      FROM pg_index JOIN pg_class c ON c.oid = indrelid WHERE indisunique AND relnamespace = 'public'::regnamespace`)
    const offenders = [
      ...keys.filter((key) => owned(key.table) !== owned(key.parent) && key.onDelete === 'refuse'),
      ...uniques.filter(
        ({ table, definition }) => table !== 'migrations' && owned(table) && !/id[,)]/.test(definition),
      ),
      ...tables.filter(({ name }) => !owned(name) && !uniques.some(({ table }) => table === name)),
    ]
    expect(offenders).toEqual([])
  })
})

test('backup then restore gives every table back, row for row, and holds the manuscript as plain text', async () => {
  const source = await openPopulated()
  const exported = await source.call('export.file', { workId: source.workId, format: 'txt' })
  expect(await fillEmptyTables(source.databaseUrl, source.workId), 'fill these in openPopulated').toEqual([])
  const file = await backUp(source)

  const target = await openTestApp()
  expect(await target.call('backups.inspect', { file })).toMatchObject({
    scope: 'library',
    works: [
      { title: '潮信', chapters: 4 },
      { title: awkward, chapters: 2 },
    ],
    present: [],
    providers: [{ name: 'Local', url: source.provider.url }],
  })
  await target.call('backups.restore', { file })
  expect(await rowsIn(target.databaseUrl)).toEqual(await rowsIn(source.databaseUrl))

  const entries = unzipSync(await readFile(file))
  const [first, second] = Object.keys(entries).filter((name) => !/^(tables\/\w+\.tsv|manifest\.json)$/.test(name))
  expect([first, strFromU8(entries[first])]).toEqual([
    'manuscript/1 潮信.txt',
    Buffer.from(exported.base64, 'base64').toString(),
  ])
  expect(second).toMatch(/^manuscript\/2 [^/\\<>"]+\.txt$/)
})

test('a work restored beside itself is the same but for its ids, changes nothing, and is not paid for twice', async () => {
  const { call, databaseUrl, workId, refs, sql } = await openPopulated()
  const file = await backUp({ call }, { workId })
  const [before, spent] = [await rowsIn(databaseUrl), await call('spending.totals')]
  const { works } = await call('backups.restore', { file })
  expect(works).toEqual([{ id: expect.not.stringMatching(workId), title: '潮信（恢复的副本）', beside: true }])
  const copyId = works[0].id

  const after = await rowsIn(databaseUrl)
  for (const [table, rows] of Object.entries(before)) {
    expect(after[table], table).toEqual(expect.arrayContaining(rows))
    const added = after[table].filter((row) => !rows.includes(row))
    const originals = rows.filter((row) => row.includes(workId) && after[table].length > rows.length)
    if (table !== 'works') expect(added.map(withoutIdTails).sort(), table).toEqual(originals.map(withoutIdTails).sort())
    for (const { chapterId } of refs) expect(added.join(), table).not.toContain(chapterId)
  }
  const promptOf = async (workId) => (await call('context.preview', { workId })).prompt
  expect((await promptOf(copyId)).replaceAll('（恢复的副本）', '')).toBe(await promptOf(workId))
  expect(await call('spending.totals')).toEqual(spent)
  expect(await call('verify.run')).toEqual({ problems: [] })
  await expect(sql('DELETE FROM calls')).rejects.toThrow(/append-only/)
})

test('what a library has is kept over what an archive has, and one work can be taken alone', async () => {
  const source = await openPopulated()
  const file = await backUp(source)
  const target = await openSample({})
  await target.call('preferences.set', { theme: 'paper' })
  const providers = await target.call('providers.list')

  await target.call('backups.restore', { file, workIds: [source.otherId] })
  expect((await target.call('works.list')).map(({ title }) => title).sort()).toEqual([awkward, '潮信'])
  expect(await target.call('preferences.get')).toEqual({ theme: 'paper' })
  await target.call('backups.restore', { file, workIds: [], settings: true })
  expect(await target.call('preferences.get')).toEqual({ theme: 'paper', place: null })
  expect(await target.call('providers.list')).toEqual(providers)
  expect(await target.call('verify.run')).toEqual({ problems: [] })
})

test('a work that was in the trash comes back to the shelf when it is asked for, and a whole library keeps its trash', async () => {
  const source = await openSample()
  const { workId } = source
  await source.call('works.setTrashed', { workId, trashed: true })
  const [own, whole] = [await backUp(source, { workId }), await backUp(source)]
  for (const [choice, trashed] of [
    [{ file: own }, false],
    [{ file: whole, workIds: [workId] }, false],
    [{ file: whole }, true],
  ]) {
    const { call, sql } = await openTestApp()
    expect((await call('backups.restore', choice)).works.map((work) => work.trashed ?? false)).toEqual([trashed])
    expect(await sql('SELECT trashed_at IS NOT NULL AS trashed FROM works')).toEqual([{ trashed }])
  }
})

test("one work brings its own notes from the shelf and its pace template, and no other work's", async () => {
  const source = await openSample({})
  const { workId } = source
  const { id: itemId } = await source.call('shelf.writeNote', { workId, title: '潮汐', text: '初一十五是大潮。' })
  await source.call('shelf.writeNote', { title: '别的书的', text: '与此无关。' })
  const { template } = (await source.call('pace.templates', { workId })).inUse
  await source.call('pace.save', { workId, template: { ...template, name: '我的节奏', genres: [] } })
  const { key } = (await source.call('pace.templates', { workId })).templates.find(({ origin }) => origin === 'own')
  await source.call('pace.choose', { workId, key })

  for (const choice of [
    { file: await backUp(source, { workId }) },
    { file: await backUp(source), workIds: [workId] },
  ]) {
    const { call } = await openTestApp()
    await call('backups.restore', choice)
    expect(await call('shelf.list', { workId })).toMatchObject([{ title: '潮汐' }])
    expect(JSON.stringify(await call('shelf.read', { workId, itemId }))).toContain('初一十五是大潮。')
    expect((await call('pace.templates', { workId })).inUse.template.name).toBe('我的节奏')
    expect((await call('providers.list')).providers).toEqual([])
  }
})

test('a backup made during typing and a stream is of one moment, and the stream comes back incomplete', async () => {
  const source = await openSample({ writer: (reply) => reply.text('付过钱的字') })
  source.call('drafts.write', source.ref).catch(() => undefined)
  await vi.waitFor(
    async () => expect((await source.call('candidates.list', source.ref))[0]?.text).toBe('付过钱的字'),
    9000,
  )
  const made = backUp(source)
  let file
  void made.then((name) => (file = name))
  for (let count = 1; !file; count++) await source.type(source.refs[0], `顾禾${'走。'.repeat(count)}`)

  const { call } = await openTestApp()
  await call('backups.restore', { file })
  expect(await call('candidates.list', source.ref)).toMatchObject([{ state: 'incomplete', text: '付过钱的字' }])
  expect(await call('verify.run')).toEqual({ problems: [] })
  const { plain } = await call('chapters.text', source.refs[0])
  const text = strFromU8(unzipSync(await readFile(file))['manuscript/1 潮信.txt'])
  expect(text).toContain(`　　${plain.replaceAll('\n', '\n　　')}\n`)
})

test("the readable manuscript in a backup has the author's notes", async () => {
  const fubi = await openTestApp()
  await fubi.call('import.text', { fileName: '潮信.txt', base64: base64('第一章 起\n甲。\n作者有话说：明天请假') })
  const text = strFromU8(unzipSync(await readFile(await backUp(fubi)))['manuscript/1 潮信.txt'])
  expect(text).toBe('第一章　起\n\n　　甲。\n　　作者有话说：明天请假\n')
})

test('an archive that is cut short, changed, too new or not one at all is refused, and nothing changes', async () => {
  const fubi = await openSample()
  const folder = await temporaryFolder()
  const whole = await readFile(await backUp(fubi))
  const entries = unzipSync(whole)
  const manifest = JSON.parse(strFromU8(entries['manifest.json']))
  const changed = (files, fields = {}) =>
    zipSync({ ...entries, ...files, 'manifest.json': strToU8(JSON.stringify({ ...manifest, ...fields })) })
  const vouched = (name, text) =>
    changed(
      { [name]: strToU8(text) },
      { files: { ...manifest.files, [name]: createHash('sha256').update(text).digest('hex') } },
    )
  /** With the size that the last entry claims to unpack to. */
  function claiming(size, bytes) {
    const zip = Buffer.from(bytes)
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24)
    return zip
  }
  const texts = 'tables/chapter_texts.tsv'
  const { [texts]: last, ...others } = entries
  const cases = [
    ['archive_damaged', /cut short/, whole.subarray(0, whole.length - 30)],
    ['archive_damaged', /cut short/, whole.subarray(0, whole.length >> 1)],
    ['archive_damaged', /not a ZIP/, Buffer.alloc(0)],
    ['archive_damaged', /no manifest/, zipSync({ 'a.txt': strToU8('a') })],
    ['archive_damaged', /is missing/, zipSync(others)],
    ['archive_damaged', /has changed/, changed({ [texts]: strToU8(strFromU8(last).replace('顾禾', '顾和')) })],
    ['archive_damaged', /relative path/, changed({ '../outside.txt': strToU8('a') })],
    ['archive_damaged', /too many bytes/, claiming(10, zipSync({ ...others, [texts]: last }))],
    ['file_too_large', /200 times/, claiming(2 ** 32 - 2, zipSync({ ...others, [texts]: last }))],
    ['archive_damaged', /foreign key/, vouched('tables/chapters.tsv', '')],
    ['archive_damaged', /missing data/, vouched('tables/volumes.tsv', 'one cell\n')],
    ['archive_damaged', /no table/, changed({}, { tables: { 'public"."works': ['id'] } })],
    ['archive_damaged', /column/, changed({}, { tables: { works: [awkward] } })],
    ['archive_too_new', /newer version/, changed({}, { migrations: [...manifest.migrations, '9999_future'] })],
  ]
  const before = await rowsIn(fubi.databaseUrl)
  for (const [code, message, bytes] of cases) {
    await writeFile(join(folder, 'a.zip'), bytes)
    const failure = await fubi.call('backups.restore', { file: join(folder, 'a.zip') }).catch((error) => error)
    expect([failure.code, failure.message]).toEqual([code, expect.stringMatching(message)])
  }
  expect(await rowsIn(fubi.databaseUrl)).toEqual(before)
  expect([await readdir(folder), existsSync(join(folder, '../outside.txt'))]).toEqual([['a.zip'], false])

  await writeFile(join(folder, '书稿.txt'), '我的书')
  await expect(fubi.call('backups.create', { file: join(folder, '书稿.txt') })).rejects.toThrow(/no Fubi archive/)
  await expect(fubi.call('backups.create', { file: join(folder, 'no', 'a.zip') })).rejects.toThrow(/no folder/)
})

test('a backup or a restore that is stopped leaves nothing behind', async () => {
  const fubi = await openSample()
  const file = await backUp(fubi)
  const folder = await temporaryFolder()
  const before = await rowsIn(fubi.databaseUrl)
  for (const [method, input] of [
    ['backups.create', { file: join(folder, 'b.zip') }],
    ['backups.restore', { file }],
  ]) {
    let heard = 0
    const stop = fubi.app.subscribe(() => ++heard === 4 && fubi.call('backups.cancel'))
    await expect(fubi.call(method, input)).rejects.toMatchObject({ code: 'cancelled' })
    stop()
  }
  expect([await readdir(folder), await rowsIn(fubi.databaseUrl)]).toEqual([[], before])
})
