import { expect, test } from 'vitest'
import { formatCost } from '@shared/money'
import { openSample } from '@tests/support/app'
import { novelText } from '@tests/support/prose'

const price = { input: 10, output: 100, cacheRead: 1, cacheWrite: null }
/** 176 fresh tokens, 1,024 cached and 300 out. */
const oneCall = 0.032784

async function priced(script, fields = { currency: 'CNY' }) {
  const fubi = await openSample()
  const provider = await fubi.addProvider(script, fields)
  await fubi.call('providers.setModel', { providerId: provider.id, model: 'scripted', price, window: null })
  return { ...fubi, provider }
}

test("every call has a cost in its provider's currency: none if turned away, an estimate if cut", async () => {
  const writer = [(reply) => reply.error(500, {}), (reply) => reply.text('半句').then(() => reply.cut()), '写完了。']
  const { call, ref, workId } = await priced({ writer })
  const target = { ...ref, candidateId: (await call('drafts.write', ref)).id }
  await call('drafts.continue', target)
  const [refused, cut, whole] = (await call('spending.runs', { workId })).flatMap(({ calls }) => calls)
  expect(refused.cost).toEqual({ amounts: { CNY: 0 }, unpriced: 0, estimated: false })
  expect(cut).toMatchObject({ inputTokens: null, cost: { estimated: true } })
  expect(cut.cost.amounts.CNY).toBeGreaterThan(0.01)
  expect(whole.cost).toEqual({ amounts: { CNY: oneCall }, unpriced: 0, estimated: false })

  const { cost } = await call('spending.ofDraft', target)
  expect(cost.amounts.CNY).toBeCloseTo(oneCall + cut.cost.amounts.CNY, 6)
  expect(await call('spending.totals')).toEqual({ day: cost, month: cost })
})

test('a list price serves until the author gives one, and no price is unknown, not free', async () => {
  const { call, ref, addProvider } = await openSample()
  const { id: providerId } = await addProvider(
    {},
    { preset: 'anthropic', protocol: 'anthropic', model: 'claude-sonnet-5' },
  )
  const costOfDraft = async () =>
    (await call('spending.ofDraft', { ...ref, candidateId: (await call('drafts.write', ref)).id })).cost
  expect(await call('providers.models')).toMatchObject([
    { listed: { price: { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 } } },
  ])
  expect((await costOfDraft()).amounts.USD).toBeCloseTo((176 * 2 + 1024 * 0.2 + 300 * 10) / 1e6, 6)
  await call('providers.setModel', { providerId, model: 'claude-sonnet-5', price, window: null })
  expect(formatCost(await costOfDraft(), '?')).toBe('$0.03')
  await call('providers.setChain', { tier: 'writer', chain: [{ providerId, model: 'unheard-of' }] })
  expect(formatCost(await costOfDraft(), '?')).toBe('?')
  expect(formatCost((await call('spending.totals')).month, '?')).toBe('$0.04 + ?')

  await call('spending.setCaps', { month: 100 })
  expect((await call('drafts.write', ref)).failure.code).toBe('price_unknown')
})

test.each(['run', 'day', 'month'])(
  'a cap for the %s stops a call before it is sent, in any currency',
  async (period) => {
    const { call, ref, provider } = await priced({}, { currency: 'USD' })
    await call('spending.setCaps', { currency: 'CNY', yuanPerDollar: 7, [period]: 1 })
    expect((await call('drafts.write', ref)).failure).toMatchObject({ code: 'over_cap', details: { cap: '¥1.00' } })
    expect(provider.requests).toEqual([])
    await call('spending.setCaps', { [period]: 5 })
    expect((await call('drafts.write', ref)).state).toBe('draft')
  },
)

test('parallel calls cannot each spend the last of a cap', async () => {
  const slow = (answer) => (reply) => reply.text(' '.repeat(20), { size: 1, pauseMs: 30 }).then(() => reply.say(answer))
  const { call, refs, provider, sql } = await priced({})
  for (const [agent, answer] of Object.entries(provider.script)) provider.script[agent] = slow(answer)
  await call('spending.setCaps', { run: 0.15 })
  const { reviews } = await call('review.check', refs[1])
  const stopped = reviews.filter(({ failure }) => failure?.code === 'over_cap').length
  expect([provider.requests.length + stopped, stopped > 0, stopped < 5]).toEqual([5, true, true])
  expect(Number((await sql('SELECT sum(cost_micros) FROM call_ends'))[0].sum)).toBeLessThanOrEqual(150_000)
})

test('a quote counts the prompts that are then sent, calls nothing, and is lower in economy mode', async () => {
  const { call, sql, refs, workId, provider } = await priced({})
  const asked = { workId, chapterIds: [refs[3].chapterId] }
  const [quote, economy] = [
    await call('spending.quote', asked),
    await call('spending.quote', { ...asked, economy: true }),
  ]
  expect([quote.calls, economy.calls, provider.requests.length]).toEqual([7, 3, 0])
  expect(economy.cost.amounts.CNY).toBeLessThan(quote.cost.amounts.CNY)

  // A first chapter has no claims to judge, whose passages a quote can only guess at.
  const { id } = await call('works.create', { title: '新书', language: 'zh' })
  const ref = { workId: id, chapterId: (await call('chapters.list', { workId: id }))[0].id }
  provider.script.writer = novelText((await call('works.get', { workId: id })).chapterLength)
  const first = await call('spending.quote', { workId: id, chapterIds: [ref.chapterId] })
  await call('review.check', { ...ref, candidateId: (await call('drafts.write', ref)).id })
  // Tokens by Fubi's own count: a call's price also rests on the usage of whichever parallel calls have ended by then.
  const [sent] = await sql(
    'SELECT count(*)::int AS calls, sum(counted_tokens)::int AS input, sum(expected_tokens)::int AS output FROM calls',
  )
  // The quote had filler of the chapter's length, since the draft was not written yet.
  expect(sent).toEqual({ calls: first.calls, input: first.inputTokens, output: first.outputTokens })
})
