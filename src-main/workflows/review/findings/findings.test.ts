import { describe, expect, test } from 'vitest'
import { reviewerNames } from '@shared/reviewers'
import { openSample, openTestApp } from '@tests/support/app'
import { runSql } from '@tests/support/database'
import { answers, contradiction, draftText, paragraphs } from '@tests/support/fourth-chapter'
import { releasedFormats, releasedLibrary } from '@tests/support/released-formats'

const slip = paragraphs[1]
const continuity = (reply, { prompt }) => reply.say({ findings: prompt.includes(slip) ? [contradiction] : [] })

/** How each way of reviewing is run, and where its findings are then read. */
const ways = {
  check: {
    run: (call, ref) => call('review.check', { ...ref, only: 'continuity' }),
    read: async (call, ref) => (await call('review.get', ref))?.findings ?? [],
  },
  scan: {
    run: async (call, { workId }) =>
      call('jobs.wait', await call('scan.start', { workId, from: 4, reviews: ['continuity'], again: true })),
    read: (call, ref) => call('review.live', ref),
  },
}

describe.each(Object.keys(ways))("a %s's finding", (way) => {
  async function reviewed() {
    const fubi = await openSample({ ...answers, continuity })
    const { call, ref } = fubi
    await fubi.type(ref, draftText)
    const findingsIn = async (chapter = ref) =>
      (await ways[way].read(call, chapter)).filter(({ review }) => review === 'continuity')
    const statesIn = async (chapter) => (await findingsIn(chapter)).map(({ state }) => state)
    const review = () => ways[way].run(call, ref)
    await review()
    return { ...fubi, findingsIn, statesIn, review, target: { ...ref, findingId: (await findingsIn())[0].id } }
  }

  test('keeps its id and its dismissal when it is found again, and the dismissal holds for the other way', async () => {
    const { call, ref, target, review, findingsIn, statesIn } = await reviewed()
    await call('review.rule', { ...target, state: 'dismissed' })
    await review()
    expect(await findingsIn()).toMatchObject([{ id: target.findingId, state: 'dismissed', weight: 'doubt' }])

    const other = ways[way === 'check' ? 'scan' : 'check']
    await other.run(call, ref)
    const twin = (await other.read(call, ref)).find(({ review }) => review === 'continuity')
    expect(twin.state).toBe('dismissed')
    await call('review.rule', { ...ref, findingId: twin.id, state: 'open' })
    expect(await statesIn()).toEqual(['open'])
  })

  test('gives a fix that names its call, and is not open once the text has it', async () => {
    const { call, ref, workId, target, type, statesIn } = await reviewed()
    const { candidateId } = await call('review.takeFix', target)
    const { runs } = await call('ledger.trail', { workId, of: { candidateId } })
    expect(runs.map(({ trigger }) => trigger)).toEqual([way])
    await type(ref, draftText.replace(contradiction.quote, contradiction.fix))
    expect(await statesIn()).not.toContain('open')
  })

  test('follows its quote and keeps its ruling through a split, the trash, a merge and their undoing', async () => {
    const { call, ref, workId, findingsIn, statesIn } = await reviewed()
    const blockId = (await call('chapters.text', ref)).doc.content[1].attrs.id
    const split = await call('structure.split', { ...ref, blockId })
    const later = { workId, chapterId: split.id }
    const both = async () => [await statesIn(ref), await statesIn(later)]
    expect(await both()).toEqual([[], ['open']])
    await call('review.rule', { ...later, findingId: (await findingsIn(later))[0].id, state: 'dismissed' })

    const trashed = await call('structure.delete', later)
    expect(await statesIn(ref)).not.toContain('open')
    await call('edits.undo', { workId, editId: trashed.editId })
    expect(await both()).toEqual([[], ['dismissed']])

    const merge = await call('structure.merge', ref)
    expect(await statesIn(ref)).toEqual(['dismissed'])
    await call('edits.undo', { workId, editId: merge.editId })
    expect(await both()).toEqual([[], ['dismissed']])
    await call('edits.undo', { workId, editId: split.editId })
    expect(await statesIn(ref)).toEqual(['dismissed'])
  })

  test('is mended in a later chapter once its own is published, and is unknown to any other chapter', async () => {
    const { call, ref, refs, workId, target, findingsIn } = await reviewed()
    await expect(call('scan.mendLater', target)).rejects.toThrow(/published/)
    await expect(call('review.rule', { ...target, ...refs[0], state: 'dismissed' })).rejects.toMatchObject({
      code: 'not_found',
    })
    await call('review.accept', { ...ref, commandId: 'a', offline: true, anyway: true })
    await call('publishing.set', { workId, chapterIds: [ref.chapterId], state: 'published' })
    expect(await findingsIn()).toMatchObject([{ fix: null, later: { position: 5 } }])
    await call('scan.mendLater', target)
    const chapterId = (await call('chapters.list', { workId }))[4].id
    expect((await call('plans.get', { workId, chapterId })).notes[0].text).toContain(contradiction.quote)
  })
})

test("a dismissal still holds, with its reason, for a draft's words after a rename", async () => {
  const { call, ref, workId, sql } = await openSample({ ...answers, writer: draftText })
  const { id: candidateId } = await call('drafts.write', ref)
  const subject = { ...ref, candidateId }
  const blocker = async () => (await call('review.get', subject)).findings.find(({ blocking }) => blocking)
  await call('review.check', subject)
  await call('review.rule', { ...subject, findingId: (await blocker()).id, state: 'dismissed', reason: '伤好了' })

  const entityId = (await call('bible.entries', { workId })).find(({ name }) => name === '顾禾').id
  await call('entities.rename', { workId, entityId, name: '沈知微' })
  expect(await sql('SELECT quote FROM dismissals')).toEqual([{ quote: '沈知微右手提着灯' }])
  expect((await blocker()).state).toBe('dismissed')
  const { findings } = await call('ledger.trail', { workId, of: { candidateId } })
  expect(findings.find(({ blocking }) => blocking)).toMatchObject({ state: 'dismissed', reason: '伤好了' })
})

test('no constraint names a reviewer, and what a reviewer that is gone has left is passed over', async () => {
  const { call, ref, workId, type, sql } = await openSample(answers)
  const named = await sql(`
    SELECT conname FROM pg_constraint WHERE pg_get_constraintdef(oid) ~ '''(continuity|extractor|pace)'''`)
  expect(named).toEqual([])

  await type(ref, draftText)
  await call('review.check', ref)
  await sql(`UPDATE findings SET review = 'gone' WHERE review = 'style'`)
  await sql(`UPDATE reviews SET agent = 'gone' WHERE agent = 'style'`)
  const { findings, reviews } = await call('review.get', ref)
  expect(findings.map(({ review }) => review)).not.toContain('gone')
  expect(reviews.map(({ agent }) => agent)).toEqual(reviewerNames.filter((name) => name !== 'style'))
  expect(await call('review.health', { workId })).toHaveLength(1)
})

describe('the findings of format 1', () => {
  const columns = 'id, review, kind, blocking, quote, message, fix, against, places'

  /** Each finding of a library in format 1, as it must be stored now. */
  async function expectedOf(databaseUrl) {
    const checked = await runSql(databaseUrl, `SELECT ${columns}, candidate_id, state = 'fixed' AS fixed FROM findings`)
    const scanned = await runSql(databaseUrl, 'SELECT id, review, chapter_id, remedy, finding FROM scan_findings')
    expect([checked.length, scanned.length]).toEqual([12, 7])
    return [
      ...checked.map((row) => ({ ...row, chapter_id: null, remedy: null })),
      ...scanned.map(({ finding, ...row }) => ({ ...row, ...finding, candidate_id: null, fixed: false })),
    ].sort((a, b) => (a.id < b.id ? -1 : 1))
  }
  const storedIn = ({ sql }) =>
    sql(`SELECT ${columns}, candidate_id, chapter_id, remedy, fixed FROM findings ORDER BY id COLLATE "C"`)

  test('come whole out of its archive', async () => {
    const restored = await openTestApp()
    await restored.call('backups.restore', { file: releasedFormats[0].archive })
    expect(await storedIn(restored)).toEqual(await expectedOf((await releasedLibrary()).databaseUrl))
  })

  test('come whole out of its library, with their rulings, even those that a rename has reworded', async () => {
    const { databaseUrl } = await releasedLibrary()
    for (const change of [
      `UPDATE dismissals SET quote = '沈知微右手提着灯'`,
      `UPDATE findings SET state = 'dismissed', reason = '下一章再说', places = jsonb_set(places, '{0,dismissed}', 'true')
       WHERE kind = 'missed'`,
      `UPDATE findings SET state = 'fixed' WHERE kind = 'stock'`,
      `UPDATE scan_findings SET remedy = '补一句。' WHERE review = 'continuity'`,
    ])
      await runSql(databaseUrl, change)
    const expected = await expectedOf(databaseUrl)
    const rulings = await runSql(
      databaseUrl,
      `SELECT work_id, candidate_id, kind, quote, state, reason FROM findings WHERE state <> 'open'`,
    )
    expect(rulings).toHaveLength(4)

    const upgraded = await openTestApp({ databaseUrl })
    expect(await storedIn(upgraded)).toEqual(expected)
    for (const { work_id: workId, candidate_id: candidateId, ...ruling } of rulings) {
      const { findings } = await upgraded.call('ledger.trail', { workId, of: { candidateId } })
      expect(findings).toContainEqual(expect.objectContaining(ruling))
    }
    expect(await upgraded.call('verify.run')).toEqual({ problems: [] })
  })
})
