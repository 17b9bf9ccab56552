import fc from 'fast-check'
import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'
import { novelText } from '@tests/support/prose'

const price = { input: 0, output: 1000, cacheRead: 0, cacheWrite: null }
/** Each scripted reply reports 300 tokens out. */
const oneCall = 0.3

async function openDesk() {
  const fubi = await openSample()
  const { call, ref, workId } = fubi
  const provider = await fubi.addProvider({}, { currency: 'USD' })
  await call('providers.setModel', { providerId: provider.id, model: 'scripted', price, window: null })
  await call('plans.setBeats', { ...ref, beats: '一 → 二 → 三 → 四 → 五 → 六 → 七 → 八' })
  let seed = 0
  const sentence = () => `${novelText(12, ++seed)}。`
  const ask = (method, input, ...writer) => {
    provider.script.writer = writer
    return call(method, { ...ref, ...input })
  }
  const down = (reply) => reply.error(500, {})
  const two = () => `${sentence()}\n${sentence()}`
  const cut = (reply) => reply.text(two().slice(0, -6)).then(() => reply.finish('length'))
  const from = ({ id }) => ({ from: { candidateId: id, keep: 1 } })
  const ways = {
    write: () => ask('drafts.write', {}, two()),
    keep: (draft) => ask('drafts.write', from(draft), down, two()),
    expand: ({ id }) => ask('drafts.expand', { candidateId: id }, `[1]\n${sentence()}`),
    redraft: ({ id }) => ask('drafts.write', { from: { candidateId: id }, note: '重写' }, two()),
    beat: ({ id, beat }) => ask('drafts.writeBeat', beat ? { candidateId: id } : {}, two()),
    continue: async (draft) =>
      ask('drafts.continue', { candidateId: (await ask('drafts.write', from(draft), cut)).id }, two()),
    retry: async (draft) =>
      ask('drafts.retry', { candidateId: (await ask('drafts.write', from(draft), cut)).id }, two()),
  }

  /** For each stretch of the chapter's generated text, the replies of the runs that its trail shows. */
  async function traces(withPassage) {
    const { doc } = await call('chapters.text', ref)
    const found = []
    for (const { text, marks } of doc.content.flatMap(({ content }) => content)) {
      for (const at of [0, text.length - 2]) {
        const of = { candidateId: marks[0].attrs.candidateId, ...(withPassage && { passage: { text, at } }) }
        const trail = await call('ledger.trail', { workId, of })
        const calls = trail.runs.map(({ id, stages }) => ({ id, callId: stages.at(-1).id }))
        const replies = await Promise.all(calls.map(({ callId }) => call('ledger.call', { workId, callId })))
        found.push({ words: text.slice(at, at + 2), trail, replies: replies.map(({ reply }) => reply) })
      }
    }
    return found
  }
  const cost = async ({ id }) => (await call('spending.ofDraft', { ...ref, candidateId: id })).cost.amounts.USD
  return { ...fubi, ways, traces, cost, take: ({ id }) => call('drafts.take', { ...ref, candidateId: id }) }
}

test.each(['keep', 'expand'])(
  'after %s, the older words lead to their call, and the price includes it',
  async (way) => {
    const { ways, traces, cost, take } = await openDesk()
    const draft = await ways[way](await ways.write())
    expect.soft(await cost(draft)).toBeCloseTo(2 * oneCall)
    await take(draft)
    const [{ words, replies, trail }] = await traces(false)
    expect(replies).toEqual([expect.stringContaining(words)])
    expect(trail).toMatchObject({ candidate: { state: 'merged' }, decisions: [{ kind: 'merge' }] })
  },
)

test('however a draft was made, each character leads to the one call that wrote it', async () => {
  const { ways, traces, cost, take } = await openDesk()
  async function traced(steps) {
    let draft = await ways.write()
    for (const step of steps) draft = await ways[step](draft)
    await take(draft)
    const found = await traces(true)
    for (const { words, replies } of found) expect(replies).toEqual([expect.stringContaining(words)])
    const runs = new Set(found.map(({ trail }) => trail.runs[0].id))
    expect(await cost(draft)).toBeGreaterThan(runs.size * oneCall - 0.001)
  }
  const steps = fc.array(fc.constantFrom(...Object.keys(ways)), { minLength: 2, maxLength: 4 })
  const examples = [[['beat', 'beat', 'beat', 'expand']], [['expand', 'continue', 'expand']], [['keep', 'retry']]]
  await fc.assert(fc.asyncProperty(steps, traced), { seed: 7, numRuns: 7, examples, endOnFailure: true })
}, 120_000)

test('words that a draft of format 1 had from another lead to the call of that one', async () => {
  const { ways, traces, take, sql } = await openDesk()
  const draft = await ways.expand(await ways.keep(await ways.write()))
  await sql(`UPDATE candidates SET steering = steering - 'borrowed' - 'expandsId'`)
  await take(draft)
  for (const { words, replies } of await traces(true)) expect(replies).toEqual([expect.stringContaining(words)])
})
