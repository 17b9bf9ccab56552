import { expect, test } from 'vitest'
import { base64, openTestApp } from '@tests/support/app'
import { bookOf, fact, person, scriptedParser } from '@tests/support/parsing'

const answers = [
  {
    entities: [person('沈砚', '沈砚住在旧渡'), person('阿棠', '阿棠替沈砚撑船')],
    facts: [fact('沈砚', 'location', '旧渡', '沈砚住在旧渡')],
    planted: [{ title: '断印', note: '袖里的断印', importance: 'minor', entities: [], quote: '袖里藏着一枚断印' }],
  },
  { facts: [fact('阿棠', 'status', 'dead', '阿棠死在了桥头')] },
]

/** A book that has been read, with `between` chapters after the two in which anything happens. */
async function openRead(between = 0) {
  const fubi = await openTestApp()
  const { call } = fubi
  const texts = [
    '沈砚住在旧渡，袖里藏着一枚断印。阿棠替沈砚撑船，阿棠不收钱。',
    '阿棠死在了桥头。',
    ...Array(between + 1).fill('沈砚想起阿棠。沈砚不说话。'),
  ]
  const workId = (await call('import.text', { fileName: '书.txt', base64: base64(bookOf(texts)) })).work.id
  await fubi.addProvider({ parser: scriptedParser((number) => answers[number - 1]) })
  await call('jobs.wait', await call('parse.start', { workId, to: 2 }))
  const page = async () => {
    const { cast, threads } = await call('catchUp.standing', { workId })
    return { cast, threads }
  }
  return {
    ...{ ...fubi, workId, page },
    /** Confirms the page as the window does, with only what was changed. */
    async confirm(edits = {}, { live = true, ...more } = {}) {
      const { cast, threads } = await page()
      await call('catchUp.confirm', {
        ...{ workId, ...more },
        cast: cast.map(({ name, protagonist }) => ({ name, protagonist, ...edits[name] })),
        threads: threads.map(({ title }) => ({ title, live })),
      })
    },
    factsOf: async (name) => (await call('bible.export', { workId })).entities.find((each) => each.name === name).facts,
    grave: () => call('proposals.inbox', { workId, toLookAt: true }),
  }
}

test.each([0, 30])(
  'what the page shows is stored at its own chapter, with its quote (%i chapters between)',
  async (between) => {
    const { call, workId, page, confirm, factsOf, grave } = await openRead(between)
    const shown = await page()
    expect(shown.cast).toMatchObject([{ location: '旧渡' }, { name: '阿棠', status: 'dead' }])
    await confirm()
    expect(await factsOf('阿棠')).toContainEqual(
      expect.objectContaining({ value: 'dead', chapter: 2, quote: '阿棠死在了桥头' }),
    )
    expect(await factsOf('沈砚')).toContainEqual(expect.objectContaining({ value: '旧渡', chapter: 1 }))
    expect(await call('threads.board', { workId })).toMatchObject([{ title: '断印', planted: { position: 1 } }])
    expect([await page(), await grave()]).toEqual([shown, []])
  },
)

test.each([0, 30])(
  'what is blanked or unticked stays so, whatever is confirmed later (%i chapters between)',
  async (between) => {
    const { call, workId, page, confirm, grave } = await openRead(between)
    await confirm({ 阿棠: { status: '' }, 沈砚: { location: '', protagonist: false } }, { live: false })
    const blank = { protagonist: false, status: '', location: '' }
    expect(await page()).toMatchObject({ cast: [blank, blank], threads: [] })
    expect(await grave()).toEqual([])
    await call('proposals.confirmLowRisk', { workId })
    expect(await page()).toMatchObject({ cast: [blank, blank], threads: [] })
  },
)

test('a death that was read after the page was drawn is not stored by it', async () => {
  const { confirm, factsOf, grave } = await openRead()
  await confirm({}, { seen: [] })
  expect(await factsOf('阿棠')).not.toContainEqual(expect.objectContaining({ field: 'status' }))
  expect(await grave()).toHaveLength(1)
})

test('a death whose quote has left the text is stored as the word of the author', async () => {
  const { call, workId, type, confirm, factsOf } = await openRead()
  await type({ workId, chapterId: (await call('chapters.list', { workId }))[1].id }, '桥头下着雨。')
  await confirm()
  expect(await factsOf('阿棠')).toContainEqual(expect.objectContaining({ value: 'dead', chapter: 3 }))
})
