import fc from 'fast-check'
import { expect, test } from 'vitest'
import { base64, openSample } from '@tests/support/app'
import { mergedDimensions, traitsOf } from '../../../story/style/traits'

const foreign = '夫天下之事，其成也必有所由，其败也亦必有所自；吾尝观乎古之君子矣，莫不慎其始而敬其终焉，岂偶然哉！'

async function openLearner(script) {
  const fubi = await openSample(script)
  const learn = async (lessons) =>
    fubi.call('jobs.wait', await fubi.call('style.learn', { workId: fubi.workId, ...lessons }))
  const chapters = (...positions) => ({ chapterIds: positions.map((at) => fubi.refs[at - 1].chapterId) })
  const styleFor = async (ref) =>
    (await fubi.call('context.preview', ref)).items.find(({ kind }) => kind === 'style')?.text
  return { ...fubi, learn, chapters, styleFor, get: () => fubi.call('style.get', { workId: fubi.workId }) }
}

test('what is counted', () => {
  const text = '他笑道：“你来了吗？”\n雨像针一样，密密地下。我目瞪口呆。'
  const dimensions = mergedDimensions([{ label: 'a', traits: traitsOf({ text, language: 'zh' }) }], 'zh')
  expect(Object.fromEntries(dimensions.map(({ key, ...rest }) => [key, rest]))).toMatchObject({
    sentence: { value: 9.3 },
    paragraph: { value: 14 },
    dialogue: { value: 25 },
    viewpoint: { value: 50 },
    particles: { favourites: ['吗'] },
    idioms: { favourites: ['目瞪口呆'], evidence: [{ quote: '我目瞪口呆。', source: 'a' }] },
    imagery: { value: 35.7 },
    reduplication: { favourites: ['密密'] },
    speechTags: { favourites: ['笑道'] },
  })
})

test('samples merge to what they would give as one text, and every quote is in its sample', () => {
  const line = fc.array(fc.constantFrom('他說：“走吧。”', '雨像针。', 'Mr. Oddie left. ', '風，很大．', '😀！'), {
    minLength: 1,
  })
  const text = fc
    .array(
      line.map((parts) => parts.join('')),
      { minLength: 1 },
    )
    .map((lines) => lines.join('\n'))
  const holds = (texts, language) => {
    const merged = (each) =>
      mergedDimensions(
        each.map((text) => ({ label: text, traits: traitsOf({ text, language }) })),
        language,
      )
    expect(merged(texts).map(({ value }) => value)).toEqual(merged([texts.join('\n')]).map(({ value }) => value))
    for (const { quote, source } of merged(texts).flatMap(({ evidence }) => evidence)) expect(source).toContain(quote)
  }
  fc.assert(fc.property(fc.tuple(text, text), fc.constantFrom('zh', 'en'), holds), { seed: 8, numRuns: 25 })
})

test('with no model, a style is learnt in versions, and a prompt gets only the samples from before its chapter', async () => {
  const { call, workId, refs, ref, learn, chapters, styleFor, get } = await openLearner()
  expect(await learn(chapters(1))).toMatchObject({ state: 'done' })
  const [first, second] = [await get(), await styleFor(refs[1])]
  expect(first.dimensions).toHaveLength(16)
  expect([await styleFor(refs[0]), second]).toEqual([undefined, expect.stringMatching(/句均\d+字/)])

  await learn(chapters(1, 2, 3, 4))
  expect(await get()).toMatchObject({ version: 2, samples: { length: 3 } })
  expect(await styleFor(refs[1])).toBe(second)
  expect(await styleFor(ref)).not.toBe(second)

  const sample = await call('style.readFile', { name: '古文.txt', base64: base64(foreign.repeat(3)) })
  await learn({ samples: [sample], afresh: true })
  expect((await get()).samples).toMatchObject([{ label: '古文' }])
  await call('style.revise', { workId, from: 1 })
  expect(await get()).toMatchObject({ version: 4, dimensions: first.dimensions })

  const refusal = (text) => learn({ samples: [{ label: 'x', text }] }).catch(({ code }) => code)
  expect([await refusal('太短了。'), await refusal('Not Chinese. '.repeat(99))]).toEqual([
    'sample_too_short',
    'sample_foreign',
  ])
})

test('a sample and a rule stay behind their text through a split, a merge and a delete', async () => {
  const { call, workId, refs, learn, chapters } = await openLearner()
  await learn(chapters(2))
  await call('rules.add', { ...refs[1], text: '少写雨' })
  /** For each chapter, whether it is told the style and the rule. */
  async function told() {
    const listed = await call('chapters.list', { workId })
    const previews = await Promise.all(listed.map(({ id }) => call('context.preview', { workId, chapterId: id })))
    return previews.map(({ prompt }) => Number(prompt.includes('句均')) + Number(prompt.includes('少写雨'))).join('')
  }
  expect(await told()).toBe('0022')
  const { doc } = await call('chapters.text', refs[1])
  await call('structure.split', { ...refs[1], blockId: doc.content[2].attrs.id, title: '' })
  expect(await told()).toBe('00022')
  await call('structure.merge', refs[1])
  expect(await told()).toBe('0022')
  await call('structure.delete', refs[1])
  expect(await told()).toBe('000')
  expect(await call('rules.list', { workId })).toMatchObject([{ idle: 'in_trash' }])
})

test("a model's description is kept only with its quote, and the counts stand if it fails", async () => {
  const note = (key, quote) => ({ key, note: `${key}要冷`, quote })
  const stylist = ['rubbish', 'rubbish', 'rubbish']
  const { call, ref, provider, learn, styleFor, get } = await openLearner({ stylist })
  const job = await learn({ samples: [{ label: '古文', text: foreign.repeat(3) }], describe: true })
  expect([job.failedSteps.length, (await get()).version]).toEqual([1, 1])

  provider.script.stylist = { dimensions: [note('tone', '莫不慎其始'), note('imagery', '这句是编出来的')] }
  await call('jobs.resume', { jobId: job.id })
  await call('jobs.wait', { jobId: job.id })
  expect(await get()).toMatchObject({ version: 1 })
  expect((await get()).dimensions.flatMap(({ note }) => note ?? [])).toEqual(['tone要冷'])
  expect(await styleFor(ref)).toContain('tone要冷')
})

test('a paragraph in another hand drifts, and rework rewrites that one alone', async () => {
  const { call, ref, refs, workId, type, learn, chapters } = await openLearner({ writer: '她慢慢走了。' })
  await expect(call('style.rework', ref)).rejects.toMatchObject({ code: 'no_style' })
  await learn(chapters(1, 2))
  const own = (await call('chapters.text', refs[2])).plain.split('\n').filter((line) => line.length > 40)
  await type(ref, [own[0], foreign, own[1]].join('\n'))
  const drifting = async () =>
    (await call('review.live', ref)).find(({ kind }) => kind === 'drift')?.places.map(({ quote }) => quote)
  expect((await call('style.drift', ref)).paragraphs).toHaveLength(3)
  expect(await drifting()).toEqual([foreign])

  await call('style.rework', ref)
  expect(await call('help.list', ref)).toMatchObject([{ passage: foreign, text: '她慢慢走了。' }])
  expect((await call('chapters.text', ref)).plain).toContain(foreign)
  await call('style.setThreshold', { workId, threshold: 100 })
  expect(await drifting()).toBeUndefined()
})
