import fc from 'fast-check'
import { expect, test } from 'vitest'
import { docFromText } from '@shared/prose/document'
import { openTestApp } from './support/app'
import { histories, names, play, scriptFor } from './support/story-machine'

/** An entity's fields after a position, straight from the rows: every fact in order, one after another. */
async function referenceFold(sql, chapters, entityId, position) {
  const positionOf = (id) => (id === null ? 0 : (chapters.find((chapter) => chapter.id === id)?.position ?? Infinity))
  const reached = (row) => !row.retracted_at && positionOf(row.chapter_id) <= position
  const entities = new Set((await sql('SELECT * FROM entities')).filter(reached).map(({ id }) => id))
  const merges = (await sql('SELECT * FROM merges')).filter((row) => reached(row) && entities.has(row.entity_id))
  const selves = new Set([entityId])
  for (const id of selves) for (const merge of merges) if (merge.into_id === id) selves.add(merge.entity_id)

  const facts = (await sql('SELECT * FROM facts WHERE entity_id = ANY ($1)', [[...selves]])).filter(reached)
  facts.sort(
    (a, b) =>
      positionOf(a.chapter_id) - positionOf(b.chapter_id) || (a.place ?? 1e9) - (b.place ?? 1e9) || a.seq - b.seq,
  )
  const state = {}
  for (const { field, op, value, evidence } of facts) {
    state[field] = op === 'set' || value === null ? [] : (state[field] ?? []).filter((held) => held !== value)
    if (op !== 'unset' && evidence?.state !== 'stale') state[field].push(value)
  }
  return Object.fromEntries(Object.entries(state).filter(([, values]) => values.length > 0))
}

/** Takes out all text and memory from a chapter on, the trash's too, and keeps the plan. */
async function removeFrom(sql, workId, chapters, position) {
  const kept = chapters.slice(0, position - 1).map(({ id }) => id)
  const later = `work_id = '${workId}' AND chapter_id <> ALL ('{${kept}}')`
  await sql(`
    SET session_replication_role = replica;
    DELETE FROM memories WHERE ${later} AND chapter_id IS NOT NULL;
    UPDATE chapter_texts SET plain = '', doc = '${JSON.stringify(docFromText(''))}' WHERE ${later};
    UPDATE chapters SET status = 'planned', length = 0 WHERE work_id = '${workId}' AND id <> ALL ('{${kept}}');
    DELETE FROM mentions WHERE work_id = '${workId}'`)
}

test('after any history, a prompt holds nothing from its chapter on and nothing hidden, and reads match a plain fold', async () => {
  let fubi = await openTestApp()
  const { databaseUrl, sql } = fubi
  const next = {}
  const provider = await fubi.addProvider(scriptFor(next))
  const seen = new Set()

  async function holds(history) {
    const { id: workId } = await fubi.call('works.create', { title: '书', language: 'zh' })
    await fubi.call('works.update', { workId, skippedReviews: ['continuity', 'style', 'pace'] })
    for (let count = 0; count < 3; count++) await fubi.call('chapters.create', { workId })
    const hero = await fubi.call('entities.create', { workId, name: names[0], type: 'character', role: 'protagonist' })
    for (const [field, value] of [
      ['secret', '机密'],
      ['arcEnd', '归隐'],
    ])
      await fubi.call('facts.record', { workId, subject: hero.id, field, value })
    await play(fubi, workId, next, history)

    const chapters = await fubi.call('chapters.list', { workId })
    const prompts = []
    for (const { id: chapterId, position } of chapters) {
      prompts.push((await fubi.call('context.preview', { workId, chapterId })).prompt)
      for (const { id } of await fubi.call('bible.entries', { workId, asOf: chapterId })) {
        const { fields } = await fubi.call('bible.state', { workId, asOf: chapterId, subject: id })
        const state = Object.fromEntries(fields.map(({ field, values }) => [field, values.map(({ value }) => value)]))
        expect(state).toEqual(await referenceFold(sql, chapters, id, position))
      }
    }
    expect([...prompts, ...provider.requests.splice(0).map(({ prompt }) => prompt)].join()).not.toContain('机密')
    for (const word of prompts
      .join()
      .match(/所在：|身体：|结局：|目标：|关系：|又称：|摘要值|F-00|最近（|已到回收期/g) ?? [])
      seen.add(word)

    for (const { id: chapterId, position } of chapters.toReversed()) {
      await fubi.app.close()
      await removeFrom(sql, workId, chapters, position)
      fubi = await openTestApp({ databaseUrl })
      // Saving each earlier chapter's own text indexes it again, with only the names that are left.
      for (const { id } of chapters.slice(0, position - 1)) {
        const ref = { workId, chapterId: id }
        await fubi.call('chapters.setText', { ...ref, text: (await fubi.call('chapters.text', ref)).plain })
      }
      expect((await fubi.call('context.preview', { workId, chapterId })).prompt).toBe(prompts[position - 1])
    }
  }

  const numRuns = Number(process.env.FUBI_RUNS ?? 12)
  await fc.assert(fc.asyncProperty(histories, holds), {
    seed: Number(process.env.FUBI_SEED ?? 11),
    numRuns,
    endOnFailure: true,
  })
  // The histories must reach every source of context, or the test would hold for nothing.
  expect([...seen].sort()).toEqual([
    'F-00',
    '关系：',
    '又称：',
    '已到回收期',
    '所在：',
    '摘要值',
    '最近（',
    '目标：',
    '结局：',
    '身体：',
  ])
}, 900_000)
