import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { base64, openSample } from '@tests/support/app'

const passage = '盐商凭盐引到盐场支盐，盐引过期便成废纸，巡检韩铁山专查私盐。'
const hook = '门外的脚步声，停在了第三级台阶上。'
const book = (more = '') =>
  `第一章 盐引\n${passage}\n${hook}\n第二章 漕船\n漕船每年八月北上，沿途不得停靠。${more}\n第三章 驿站\n驿马三十里一换。\n`
const flags = (set) => ({ shown: false, searchable: false, sent: false, ...set })

async function shelved(script) {
  const fubi = await openSample(script)
  const { call, workId, ref } = fubi
  const add = (bytes, more) => call('shelf.import', { files: [{ name: '盐法考.txt', base64: base64(bytes) }], ...more })
  const { id: itemId } = await add(book(), { workId })
  await call('plans.setBeats', { ...ref, beats: '顾禾到盐场，看盐商凭盐引支盐。' })
  return {
    ...{ ...fubi, add, itemId },
    bind: (binding) => call('shelf.bind', { workId, itemId, binding }),
    context: () => call('context.preview', ref),
    search: (text) => call('shelf.search', { workId, text }),
  }
}

test('a heading that stands over other headings is kept', async () => {
  const { call, workId } = await openSample()
  const notes = '# 盐政\n\n## 盐引\n\n甲。\n\n## 私盐\n\n乙。\n\n# 漕运\n\n## 漕船\n\n丙。'
  const { id: itemId } = await call('shelf.import', { workId, files: [{ name: '杂考.md', base64: base64(notes) }] })
  expect((await call('shelf.read', { workId, itemId })).headings).toEqual(['盐政 · 盐引', '私盐', '漕运 · 漕船'])
})

test('a reference is imported once, kept in versions, and refused if it is not text', async () => {
  const { call, workId, add, itemId, search } = await shelved()
  expect(await add(iconv.encode(book().replaceAll('\n', '\r\n'), 'gb18030'))).toEqual({
    id: itemId,
    version: 1,
    known: true,
  })
  expect(await add(book('押运官须带火铳。'), { itemId })).toMatchObject({ version: 2, known: false })
  await add(book())
  expect(await search('火铳')).toMatchObject([{ title: '盐法考', heading: '第二章 漕船' }])
  await call('shelf.activate', { itemId, version: 1 })
  expect(await search('火铳')).toEqual([])
  expect([(await search('驿')).length, (await search('(.*')).length, (await search('漕船何时北上')).length]).toEqual([
    1, 0, 1,
  ])
  await expect(add('')).rejects.toMatchObject({ code: 'file_empty' })
  expect(await call('shelf.list', { workId })).toMatchObject([
    { kind: 'book', versions: [{ active: false }, { active: true, sections: 3 }] },
  ])
})

test('each flag opens one door, in one work, and unbinding holds for the next request', async () => {
  const { call, workId, ref, itemId, provider, bind, context, search } = await shelved({})
  const doors = async () => ({
    shown: await call('shelf.read', { workId, itemId }).then(Boolean, () => false),
    searchable: (await search('盐引')).length > 0,
    sent: (await call('drafts.write', ref), provider.requests.at(-1).prompt.includes(passage)),
  })
  expect(await doors()).toEqual({ shown: true, searchable: true, sent: false })
  for (const flag of ['shown', 'searchable', 'sent']) {
    await bind(flags({ [flag]: true }))
    expect(await doors()).toEqual(flags({ [flag]: true }))
  }
  const cited = (await context()).items.filter(({ kind }) => kind === 'shelf')
  expect(cited).toMatchObject([{ label: '盐法考 · 第一章 盐引', reason: 'shares_words' }])
  const other = await call('works.createSample', { language: 'zh' })
  expect((await call('context.preview', { workId: other.id, beats: passage })).prompt).not.toContain('盐法考')

  await call('works.update', { workId, contextBudget: 2000 })
  await call('plans.set', { ...ref, part: 'detail', text: '潮'.repeat(2000) })
  expect((await context()).omitted).toContainEqual(expect.objectContaining({ kind: 'shelf', reason: 'over_budget' }))
  await call('works.update', { workId, contextBudget: 16_000 })

  await call('shelf.setRemoved', { itemId, removed: true })
  expect(await doors()).toEqual(flags())
  await call('shelf.setRemoved', { itemId, removed: false })
  expect((await doors()).sent).toBe(true)
  await bind(null)
  expect(await doors()).toEqual(flags())
})

test('reference material is neither a fact of the work nor evidence against it', async () => {
  const draft = '顾禾到了盐场，手里那张过期的盐引照样支到了盐。'
  const { call, ref, workId, bind } = await shelved({
    writer: draft,
    continuity: {
      findings: [{ kind: 'world', quote: draft, evidence: '盐引过期便成废纸', problem: '不合', fix: null }],
    },
    extractor: {
      digest: '顾禾支盐。',
      entities: [{ name: '韩铁山', type: 'character', quote: '巡检韩铁山专查私盐', description: '巡检' }],
      facts: [],
    },
  })
  await bind(flags({ sent: true }))
  const { id: candidateId } = await call('drafts.write', ref)
  const { findings, proposals } = await call('review.check', { ...ref, candidateId })
  expect(findings.filter(({ kind }) => kind === 'world')).toMatchObject([{ blocking: false, against: null }])
  expect(JSON.stringify([proposals, await call('bible.export', { workId })])).not.toContain('韩铁山')
})

test('patterns need their quote and the author, and go only to the chapter that chose them', async () => {
  const found = { kind: 'hook', name: '停在半途', method: '让一个逼近的声音在章末停住。', quote: hook }
  const { call, workId, refs, ref, itemId, provider, bind, context } = await shelved({
    patterns: { patterns: [found, { ...found, name: '编的', quote: '这句话书里根本没有' }] },
  })
  const study = { workId, itemId, count: 2 }
  await expect(call('patterns.study', study)).rejects.toMatchObject({ code: 'not_sent' })
  await bind(flags({ sent: true }))
  expect(await call('patterns.quote', study)).toMatchObject({ calls: 2 })
  for (let times = 0; times < 2; times++) await call('jobs.wait', await call('patterns.study', study))
  expect(provider.requests.map(({ prompt }) => prompt).join()).not.toMatch(/顾禾|驿马/)
  const patterns = await call('patterns.list', { workId })
  expect(patterns).toMatchObject([{ ...found, heading: '第一章 盐引', confirmed: false }])

  const choice = { ...ref, patternId: patterns[0].id, chosen: true }
  await expect(call('patterns.choose', choice)).rejects.toThrow('Confirm')
  await call('patterns.decide', { workId, ids: [patterns[0].id], state: 'confirmed' })
  await bind(flags())
  expect((await context()).prompt).not.toContain(found.method)
  await call('patterns.choose', choice)
  expect((await context()).prompt).toContain(found.method)
  expect((await context()).prompt).not.toContain(hook)
  expect((await call('context.preview', refs[2])).prompt).not.toContain(found.method)
  await bind(null)
  expect((await context()).prompt).not.toContain(found.method)
})
