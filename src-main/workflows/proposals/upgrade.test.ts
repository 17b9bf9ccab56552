import { expect, test } from 'vitest'
import { openTestApp } from '@tests/support/app'
import { runSql } from '@tests/support/database'
import { releasedFormats, releasedLibrary } from '@tests/support/released-formats'
import { newId } from '../../store/ids'

const suggestionColumns = 'id, work_id, batch_id, quote, volume_id, chapter_id, chapter_offset, state, decision_id'
const batches = (url, table) => runSql(url, `SELECT * FROM ${table} WHERE source <> 'voice' ORDER BY id`)
const oldSuggestions = (url) =>
  runSql(url, `SELECT ${suggestionColumns}, suggested AS change, doubts AS conflicts FROM suggestions ORDER BY id`)
const newSuggestions = (url) =>
  runSql(url, `SELECT ${suggestionColumns}, change, conflicts FROM proposals WHERE id LIKE 'suggestion%' ORDER BY id`)

test.each(['library', 'archive'])('the suggestions and lessons of a format-1 %s can still be ruled on', async (way) => {
  const old = (await releasedLibrary()).databaseUrl
  const [suggestions, oldBatches] = [await oldSuggestions(old), await batches(old, 'suggestion_batches')]
  const [lesson] = await runSql(old, 'SELECT * FROM lessons')
  expect(new Set(suggestions.map(({ state }) => state))).toEqual(new Set(['pending', 'confirmed', 'declined']))

  const { call, databaseUrl } = await openTestApp(way === 'library' ? { databaseUrl: old } : {})
  if (way === 'archive') await call('backups.restore', { file: releasedFormats[0].archive })
  expect([await newSuggestions(databaseUrl), await batches(databaseUrl, 'proposal_batches')]).toEqual([
    suggestions,
    oldBatches,
  ])

  const idsIn = (state) => suggestions.flatMap((row) => (row.state === state ? row.id : []))
  const workId = suggestions[0].work_id
  await call('suggestions.reopen', { workId, ids: idsIn('declined') })
  await call('suggestions.confirm', { workId, ids: [...idsIn('pending'), ...idsIn('declined')] })
  const bible = await call('bible.export', { workId })
  expect(bible.relations).toMatchObject([{ from: '沈砚', to: '阿棠' }])
  expect((await call('chapters.list', { workId })).map(({ title }) => title)).toEqual(['雪夜投店', '三更鼓', '故人信'])

  const work = { workId: lesson.work_id }
  expect(await call('suggestions.list', { ...work, sources: ['voice'] })).toMatchObject([
    { source: 'voice', suggestions: [{ id: lesson.id, item: { text: lesson.text, examples: lesson.examples } }] },
  ])
  await call('suggestions.confirm', { ...work, ids: [lesson.id] })
  expect(await runSql(databaseUrl, `SELECT chapter_id FROM rules WHERE text = '${lesson.text}'`)).toEqual([
    { chapter_id: lesson.chapter_ids[0] },
  ])
  expect(await call('verify.run')).toEqual({ problems: [] })
})

test('a lesson keeps its ruling, and holds after the latest of its chapters that is in the book', async () => {
  const { databaseUrl } = await releasedLibrary()
  const sql = (text) => runSql(databaseUrl, text)
  const [{ work_id: workId }] = await sql('SELECT work_id FROM lessons')
  const chapters = await sql(`SELECT id, sort_key FROM chapters WHERE work_id = '${workId}' ORDER BY sort_key`)
  const [first, second, trashed] = [chapters[0].id, chapters[1].id, chapters.at(-1).id]
  expect(chapters.at(-1).sort_key).toBeNull()
  const lessons = [
    { state: 'kept', ruling: 'confirm', from: [second, first], becomes: ['confirmed', second] },
    { state: 'declined', ruling: 'decline', from: [trashed, first], becomes: ['declined', first] },
    { state: 'pending', from: [trashed], becomes: ['pending', trashed] },
  ].map((each) => ({ ...each, id: newId('lesson'), decisionId: each.ruling ? newId('decision') : null }))
  for (const { id, state, from, ruling, decisionId } of lessons) {
    await sql(`INSERT INTO lessons VALUES ('${id}', '${workId}', '${state}', '[]', '{${from}}', '${state}')`)
    if (ruling)
      await sql(`INSERT INTO decisions (id, work_id, subject_id, kind, created_at, hash)
        VALUES ('${decisionId}', '${workId}', '${id}', '${ruling}', now(), '')`)
  }

  const { call } = await openTestApp({ databaseUrl })
  for (const { id, decisionId, becomes } of lessons)
    expect(await sql(`SELECT state, chapter_id, decision_id FROM proposals WHERE id = '${id}'`)).toEqual([
      { state: becomes[0], chapter_id: becomes[1], decision_id: decisionId },
    ])
  // With its chapter in the trash, the rule holds after all that is written.
  await call('suggestions.confirm', { workId, ids: [lessons[2].id] })
  const written = (await call('chapters.list', { workId })).findLast(({ length }) => length > 0)
  expect(await sql(`SELECT chapter_id FROM rules WHERE text = 'pending'`)).toEqual([{ chapter_id: written.id }])
})
