import fc from 'fast-check'
import { expect, test } from 'vitest'
import { asCorrected, corrections } from '@shared/prose/proofreading'
import { openSample } from '@tests/support/app'
import { contradiction } from '@tests/support/fourth-chapter'
import { replacedIn } from '@shared/prose/rewrite'
import { findMisspeltIdioms } from './local/idioms'

const text = '顾禾跑的很快，迫不急待地推开门。\n裴照以经等了很久。\n系统提示用户立即撤离该区域。'

test('the style review corrects the fewest characters, never a name, and marks a paragraph that has drifted', async () => {
  const typos = [
    { quote: '顾禾跑的很快', fix: '顾河跑得很快' },
    { quote: '裴照以经等了很久', fix: '裴昭以经等了很久' },
    { quote: '没有这一句', fix: '没有这句' },
  ]
  const drift = [
    { quote: '系统提示用户', problem: '像告示。' },
    { quote: '立即撤离该区域', problem: '像公文。' },
  ]
  const { call, ref, type } = await openSample({ style: { findings: [], typos, drift, score: 80 } })
  await type(ref, text)
  const { findings, reviews } = await call('review.check', ref)
  const of = (review) => findings.filter((each) => each.review === review && each.kind !== 'length')
  expect(of('style').map(({ kind, quote, fix }) => [kind, quote, fix])).toEqual([
    ['typo', '顾禾跑的很快', '顾禾跑得很快'],
    ['drift', '系统提示用户立即撤离该区域。', null],
  ])
  expect(reviews.find(({ agent }) => agent === 'style').summary.dropped).toBe(1)
  expect(of('local')).toMatchObject([{ kind: 'idiom', fix: '迫不及待地推开门', blocking: false }])
})

test('a passage and a range of chapters are proofread on request', async () => {
  const typos = [{ quote: '以经等了', fix: '已经等了' }]
  const { call, ref, type, workId } = await openSample({
    writer: '裴昭已经等了很久。',
    style: { findings: [], typos, score: 90 },
  })
  await type(ref, text)
  const [{ id: candidateId, changes }] = await call('help.ask', {
    ...ref,
    action: 'proofread',
    passage: { quote: '裴照以经等了很久。' },
  })
  expect(changes).toEqual([{ from: 2, to: 3, text: '已' }])

  await call('jobs.wait', await call('scan.start', { workId, from: 4, reviews: ['style'] }))
  expect((await call('scan.results', { workId, kind: 'style.typo' })).findings).toMatchObject([{ fix: '已经等了' }])
  await call('help.take', { ...ref, candidateId })
  expect((await call('chapters.text', ref)).plain).toContain('裴照已经等了很久。')
  expect((await call('scan.results', { workId, kind: 'style.typo' })).findings).toEqual([])
})

test.each(['check', 'scan'])("a %s's findings in one sentence outlive each other's corrections", async (way) => {
  const sentence = '顾禾右手提着灯，慢慢的走，在也没回头，迫不急待。'
  const typos = [
    { quote: '提着灯，慢慢的走', fix: '提着灯，慢慢地走' },
    { quote: '的走，在也没回头', fix: '的走，再也没回头' },
    { quote: sentence, fix: sentence.replace('在也', '再也') },
  ]
  const { call, ref, type, workId } = await openSample({
    continuity: { findings: [{ ...contradiction, quote: sentence, fix: sentence.replace('右', '左') }] },
    style: { findings: [], typos, score: 90 },
  })
  await type(ref, sentence)
  if (way === 'check') await call('review.check', ref)
  else await call('jobs.wait', await call('scan.start', { workId, from: 4, reviews: ['continuity', 'style'] }))
  async function open(review) {
    const all = way === 'check' ? (await call('review.get', ref)).findings : await call('review.live', ref)
    return all.filter((each) => each.review === review && each.state === 'open')
  }
  const edit = async (quote, fix) => type(ref, (await call('chapters.text', ref)).plain.replace(quote, fix))
  async function take({ id: findingId }) {
    const { quote, fix } = await call('review.takeFix', { ...ref, findingId })
    await edit(quote, fix)
  }
  const isMarked = async () => (await call('serial.attention', { workId })).some(({ kind }) => kind === 'blocked')

  const found = await open('style')
  const [first, second, twin] = typos.map(({ quote }) => found.find((each) => each.quote === quote))
  await take(first)
  expect(await open('style')).toHaveLength(2)
  await take(second)
  await expect(take(twin)).rejects.toMatchObject({ code: 'passage_changed' })
  await edit('急', '及')
  const corrected = '顾禾右手提着灯，慢慢地走，再也没回头，迫不及待。'
  expect(await open('style')).toEqual([])
  expect(await open('continuity')).toMatchObject([{ quote: corrected, fix: corrected.replace('右', '左') }])
  expect(await isMarked()).toBe(way === 'check')
  if (way === 'check')
    await expect(call('review.accept', { ...ref, commandId: 'a', offline: true })).rejects.toMatchObject({
      code: 'blocked',
    })

  await take((await open('continuity'))[0])
  expect([await open('continuity'), await isMarked()]).toEqual([[], false])
  expect((await call('chapters.text', ref)).plain).toBe(corrected.replace('右', '左'))
})

test('corrections that share a sentence come to the same text in any order', () => {
  const clauses = [
    ['她以经到了', '她已经到了'],
    ['跑的很快', '跑得很快'],
    ['(真的的吗?)', '(真的吗?)'],
    ['he new it', 'he knew it'],
    ['没回头就走', '没回头就走了'],
  ]
  const reach = fc.array(fc.tuple(fc.nat(2), fc.nat(2)), { minLength: 5, maxLength: 5 })
  const order = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 })
  const property = fc.property(reach, order, (reaches, turns) => {
    const words = (from, to, right) =>
      clauses.flatMap((clause, at) => (at >= from && at <= to ? `${clause[Number(right(at))]}，` : [])).join('')
    const offered = reaches.map(([before, after], own) => ({
      quote: words(own - before, own + after, () => false),
      fix: words(own - before, own + after, (at) => at === own),
    }))
    let now = words(0, 4, () => false)
    for (const turn of turns) {
      const { quote, fix } = asCorrected(now, offered[turn], offered)
      now = now.replace(quote, () => fix)
      expect(asCorrected(now, offered[turn], offered)).toBeUndefined()
    }
    expect(now).toBe(words(0, 4, () => true))
  })
  fc.assert(property, { seed: 7 })
})

test('a name that stays does not take the correction beside it along', () => {
  const changes = corrections('Nell new the road', 'Neil knew the road', [{ from: 0, to: 4 }])
  expect(replacedIn('Nell new the road', changes)).toBe('Nell knew the road')
})

test('an idiom is flagged for a homophone, but not in a name, a variant in use or traditional characters', async () => {
  const found = async (words, names = []) => (await findMisspeltIdioms(words, names)).map(({ meant }) => meant)
  expect(await found('他走头无路，只好再接再励。')).toEqual(['走投无路', '再接再厉'])
  expect(await found('莫明其妙，走投無路，一心两意。')).toEqual([])
  expect(await found('走头无路', [{ from: 0, to: 2 }])).toEqual([])
})

test('corrections give the corrected text, but for a name, which stays', () => {
  const words = fc.string({ unit: fc.constantFrom(...'的地得他走了，。'), maxLength: 12 })
  const property = fc.property(words, words, words, words, (a, b, c, d) => {
    const [old, corrected] = [`${a}顾禾${b}`, `${c}顾河${d}`]
    expect(replacedIn(old, corrections(old, corrected, []))).toBe(corrected)
    expect(replacedIn(old, corrections(old, corrected, [{ from: a.length, to: a.length + 2 }]))).toContain('顾禾')
  })
  fc.assert(property, { seed: 7 })
})
