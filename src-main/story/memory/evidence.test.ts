import fc from 'fast-check'
import { expect, test } from 'vitest'
import { base64, openSample, openTestApp } from '@tests/support/app'
import { answers, draftText } from '@tests/support/fourth-chapter'
import { bookOf, fact, person, scriptedParser } from '@tests/support/parsing'

const books = {
  zh: {
    quote: '老温靠着船舷坐下去，再也没有站起来。',
    around: (quote) => `潮水退了。${quote}灯还亮着。\n阿棠在岸上等到天明。`,
    wordsOf: (text) => text.match(/./g),
    spare: [...'忽终便竟已仍'],
    other: '雾从河口一路漫进镇子。',
  },
  en: {
    quote: 'Old Wen sat down against the rail and never stood up again.',
    around: (quote) => `The tide went out. ${quote} A lamp still burned.\nAda waited on shore until dawn.`,
    wordsOf: (text) => text.match(/\w+ ?|\./g),
    spare: ['slowly ', 'then ', 'quite ', 'there ', 'simply '],
    other: 'Fog crept from an estuary into town.',
  },
}

/** A book whose first chapter holds one quote, on which rests memory of every kind that can have one. */
async function openQuoted(language) {
  const fubi = await openTestApp()
  const { call } = fubi
  const { quote, around } = books[language]
  const { id: workId } = await call('works.create', { title: 'Tide', language })
  const [{ id: chapterId }] = await call('chapters.list', { workId })
  const ref = { workId, chapterId }
  await fubi.type(ref, around(quote))
  await call('chapters.create', { workId })
  const file = {
    entities: [
      { name: 'Wen', role: 'protagonist', facts: [{ field: 'status', value: 'dead', chapter: 1, quote }] },
      { name: 'Ada' },
    ],
    relations: [{ from: 'Ada', to: 'Wen', type: 'mourns', since: 1, quote }],
    events: [{ title: 'The death', chapter: 1, quote }],
    threads: [{ title: 'The rail', planted: 1, quote, steps: [{ chapter: 1, quote, closes: true }] }],
  }
  await call('bible.import', { workId, file })
  const flagged = async () => (await call('memory.flagged', { workId })).filter(({ kind }) => kind !== 'digests')
  return {
    ...fubi,
    ...{ workId, ref, flagged },
    write: (words) => fubi.type(ref, around(words)),
    states: async () => (await flagged()).map(({ state }) => state),
  }
}

const all = (state) => Array(5).fill(state)

test('a death whose quote loses a word is still sent, flagged, and is whole again once the word is back', async () => {
  const { call, workId, write, flagged } = await openQuoted('zh')
  const reworded = books.zh.quote.replace('再也没有', '再也没')
  await write(reworded)
  expect((await call('context.preview', { workId })).prompt).toContain('已故')
  expect(await call('relations.list', { workId })).toHaveLength(1)
  expect(await call('threads.board', { workId })).toMatchObject([{ status: 'closed' }])
  expect(await flagged()).toMatchObject(Array(5).fill({ state: 'check', quote: reworded }))
  await write(books.zh.quote)
  expect(await flagged()).toEqual([])
})

test('a reworded quote that is vouched for is the quote from then on', async () => {
  const { call, workId, write, flagged, states } = await openQuoted('en')
  await write('Old Wen sank against the rail and never got up again.')
  for (const { id } of await flagged()) await call('memory.vouch', { workId, id })
  expect(await states()).toEqual([])
  await write('Wen sank by the rail and never got to his feet.')
  expect(await states()).toEqual(all('check'))
})

test.each(['zh', 'en'])(
  'small edits over many saves keep memory, and a quote that goes takes it (%s)',
  async (language) => {
    const { write, states, flagged } = await openQuoted(language)
    const { quote, wordsOf, spare, other } = books[language]
    const edit = fc.tuple(fc.nat(), fc.constantFrom(0, 1), fc.constantFrom('', ...spare))
    const ending = fc.constantFrom('deleted', 'replaced', 'backspaced')
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 3, maxLength: 5 }), ending, async (edits, end) => {
        await write(quote)
        expect(await states()).toEqual([])
        const words = wordsOf(quote)
        for (const [at, removed, added] of edits) {
          words.splice(at % (words.length - 1), removed, ...(added ? [added] : []))
          await write(words.join(''))
          for (const line of await flagged()) {
            expect(line.state).toBe('check')
            expect(words.join('')).toContain(line.quote)
          }
        }
        if (end === 'backspaced') while (words.length > 3) await write(words.splice(-2) && words.join(''))
        else await write(end === 'replaced' ? other : '')
        expect(await flagged()).toMatchObject(Array(5).fill({ state: 'stale', quote }))
      }),
      { seed: 21, numRuns: 12 },
    )
  },
)

test('a reworded quote is followed through a paragraph break, a split and a merge', async () => {
  const { call, ref, type, flagged } = await openQuoted('zh')
  const reworded = books.zh.quote.replace('再也没有', '再也没')
  await type(ref, books.zh.around(`\n${reworded}`))
  const { doc } = await call('chapters.text', ref)
  await call('structure.split', { ...ref, blockId: doc.content[1].attrs.id })
  expect(await flagged()).toMatchObject(Array(5).fill({ state: 'check', quote: reworded, position: 2 }))
  await call('structure.merge', ref)
  expect(await flagged()).toMatchObject(Array(5).fill({ state: 'check', quote: reworded, position: 1 }))
})

test('a digest outlasts a polish of every sentence, but not another text', async () => {
  const { call, ref, type } = await openQuoted('zh')
  await type(ref, draftText)
  await call('digests.set', { ...ref, text: '夜探。' })
  await type(ref, draftText.replaceAll('。', '了。'))
  expect(await call('digests.get', ref)).toMatchObject({ state: 'check' })
  await type(ref, books.zh.other.repeat(9))
  expect(await call('digests.get', ref)).toMatchObject({ state: 'stale' })
})

test('a waiting proposal follows its reworded quote, and is remembered flagged', async () => {
  const { call, type, addProvider } = await openTestApp()
  const book = bookOf(['沈砚住在旧渡的船上。沈砚再也没有离开过。', '完。'])
  const workId = (await call('import.text', { fileName: '书.txt', base64: base64(book) })).work.id
  const found = {
    entities: [person('沈砚', '沈砚住在旧渡')],
    facts: [fact('沈砚', 'location', '旧渡', '沈砚再也没有离开过')],
  }
  await addProvider({ parser: scriptedParser(() => found) })
  await call('jobs.wait', await call('parse.start', { workId, to: 1 }))
  const [{ id: chapterId }] = await call('chapters.list', { workId })
  await type({ workId, chapterId }, '沈砚住在旧渡的船上。沈砚再也没离开过。')
  await type({ workId, chapterId }, '沈砚住在旧渡的船上。沈砚再没离开过。')
  expect(await call('proposals.inbox', { workId })).toContainEqual(
    expect.objectContaining({ quote: '沈砚再没离开过', stale: false, reworded: true }),
  )
  await call('proposals.confirmLowRisk', { workId })
  expect(await call('memory.flagged', { workId })).toContainEqual(
    expect.objectContaining({ text: '沈砚 · 所在：旧渡', state: 'check' }),
  )
})

test('what a check proposed is remembered at an accept that does not wait, though its quote was reworded', async () => {
  const { call, type, ref, workId } = await openSample({ ...answers, continuity: { findings: [] } })
  await type(ref, draftText)
  await call('review.check', ref)
  await type(ref, draftText.replace('抽出一张纸', '抽出张纸'))
  await call('review.accept', { ...ref, commandId: 'once', offline: true })
  expect(await call('memory.flagged', { workId })).toContainEqual(
    expect.objectContaining({ text: '裴照 · 持有：潮簿的缺页', state: 'check' }),
  )
})
