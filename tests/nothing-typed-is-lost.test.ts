import { expect, test } from 'vitest'
import { sentenceSpans } from '@shared/prose/sentences'
import { sentencesOf } from '@shared/prose/sentences'
import { openTestApp } from './support/app'
import { randomFrom } from './support/populated'
import { save, stopClock, versionTexts } from './support/typist'

const standingMs = 3000
const words = {
  zh: ['潮水', '石阶', '灯笼', '她', '没有', '看见', '，', '老船', '慢慢', '回来'],
  en: ['tide ', 'stairs ', 'lantern ', 'she ', 'never ', 'saw, ', 'the ', 'boat ', 'slowly ', 'came '],
}

/** An author who does things at random, and remembers each sentence that stood. */
async function writeAtRandom(seed, language, acts) {
  const random = randomFrom(seed)
  const below = (count) => Math.floor(random() * count)
  const pick = (choices) => choices[below(choices.length)]
  const wait = stopClock()
  let fubi = await openTestApp()
  const { id: workId } = await fubi.call('works.create', { title: 'Tide', language })
  const chapters = async () =>
    (await fubi.call('chapters.list', { workId })).map(({ id }) => ({ workId, chapterId: id }))
  const everyChapter = new Map()
  const stood = new Set()
  let [ref, text, since, count] = [undefined, '', new Map(), 0]

  function pass(ms) {
    wait(ms)
    for (const [sentence, at] of since) if (Date.now() - at >= standingMs) stood.add(sentence)
  }
  function see(next) {
    text = next
    since = new Map(sentencesOf(text).map((sentence) => [sentence, since.get(sentence) ?? Date.now()]))
  }
  async function open(chapter) {
    everyChapter.set(chapter.chapterId, (ref = chapter))
    see((await fubi.call('chapters.text', ref)).plain)
  }
  async function edit(from, to, added, pauseMs = 600) {
    pass(pauseMs)
    see(text.slice(0, from) + added + text.slice(to))
    await save(fubi, ref, text)
  }
  const pace = () => pick([600, 600, 600, 4000])
  const sentence = () =>
    `${Array.from({ length: 2 + below(4) }, () => pick(words[language])).join('')}${count++}${language === 'zh' ? '。' : '. '}`
  const boundary = () => pick([text.length, text.length, ...sentenceSpans(text).map(({ from }) => from)])
  const range = () => [below(text.length + 1), below(text.length + 1)].sort((a, b) => a - b)
  async function type(at, typed) {
    const [pauseMs, step] = [pace(), 2 + below(8)]
    for (let done = 0; done < typed.length; done += step) {
      await edit(at + done, at + done, typed.slice(done, done + step), pauseMs)
      // A sentence that is being typed into is on its way, and what the caret has passed is judged with its end.
      if (done + step < typed.length) {
        const caret = at + done + step
        for (const { from, to } of sentenceSpans(text))
          if (from < caret && caret < to) since.delete(text.slice(from, to))
      }
    }
  }
  async function eat(backwards) {
    const [pauseMs, step] = [pace(), 1 + below(9)]
    for (let at = below(text.length + 1), left = below(7); left >= 0; left--) {
      const from = backwards ? Math.max(0, at - step) : at
      await edit(from, backwards ? at : at + step, '', pauseMs)
      at = from
    }
  }
  const structural = (method, input) =>
    fubi.call(method, { ...ref, ...input }).catch((error) => {
      if (!['invalid_input', 'not_found'].includes(error.code)) throw error
    })

  const typeSentence = () => type(boundary(), sentence() + pick(['', '', '\n']))
  const doings = [
    ...Array(5).fill(typeSentence),
    () => edit(...Array(2).fill(boundary()), Array.from({ length: 1 + below(6) }, sentence).join(pick(['', '\n']))),
    () => edit(...Array(2).fill(boundary()), pick(sentencesOf(text)) ?? ''),
    () => edit(...range(), pick(['', sentence()])),
    () => edit(0, text.length, pick(['', 'a', sentence() + sentence()])),
    async () => {
      const at = below(text.length)
      await edit(at, at + 2, pick(words[language]))
    },
    () => eat(true),
    () => eat(false),
    () => pass(pick([3000, 3000, 400_000])),
    async () => {
      await fubi.call('chapters.setText', { ...ref, text: text.slice(...range()) + sentence() })
      await open(ref)
    },
    async () => {
      const { doc } = await fubi.call('chapters.text', ref)
      await structural('structure.split', { blockId: pick(doc.content).attrs.id })
      for (const each of await chapters()) everyChapter.set(each.chapterId, each)
      await open(pick(await chapters()))
    },
    async () => {
      const version = pick(await fubi.call('versions.list', ref))
      if (version) await fubi.call('versions.restore', { ...ref, versionId: version.id })
      await open(ref)
    },
    async () => {
      const [last] = await fubi.call('edits.list', { workId })
      if (last) await fubi.call('edits.undo', { workId, editId: last.id })
      await open(pick(await chapters()))
    },
    async () => {
      await structural(pick(['structure.merge', 'structure.merge', 'structure.delete']))
      await open(pick(await chapters()))
    },
  ]
  await open((await chapters())[0])
  for (let act = 0; act < acts; act++) {
    await pick(doings)()
    if (act !== acts >> 1) continue
    await fubi.app.close()
    fubi = await openTestApp({ databaseUrl: fubi.databaseUrl })
  }
  return { fubi, workId, stood: [...stood], inBook: await chapters(), everyChapter: [...everyChapter.values()] }
}

const firstSeed = Number(process.env.FUBI_SEED ?? 1)

test.each(Array.from({ length: Number(process.env.FUBI_SEEDS ?? 4) }, (_, at) => firstSeed + at))(
  'after random typing, pasting, deleting, splitting and merging, each sentence that stood can be had back (seed %i)',
  async (seed) => {
    const { fubi, workId, stood, inBook, everyChapter } = await writeAtRandom(seed, seed % 2 ? 'zh' : 'en', 120)
    const textsOf = async (refs) =>
      (await Promise.all(refs.map((ref) => fubi.call('chapters.text', ref)))).map(({ plain }) => plain)
    const trash = (await fubi.call('structure.trash', { workId })).map(({ id }) => ({ workId, chapterId: id }))
    const book = (await textsOf(inBook)).join('\n')
    const missing = stood.filter((sentence) => !book.includes(sentence))
    expect(missing.length).toBeGreaterThan(30)

    const kept = await textsOf(trash)
    for (const ref of everyChapter) kept.push(...(await versionTexts(fubi, ref)))
    expect(missing.filter((sentence) => !kept.some((text) => text.includes(sentence)))).toEqual([])

    // Postgres may change its plan for a query at any time, and the rows in memory must still be those that it gives.
    await fubi.call('history.search', { workId, text: 'a' })
    await fubi.sql('ANALYZE removals')
    const unfound = []
    for (const text of missing) {
      const { hits } = await fubi.call('history.search', { workId, text: text.slice(0, 200) })
      if (hits.length === 0) unfound.push(text)
    }
    expect(unfound).toEqual([])
    expect(await fubi.call('verify.run')).toEqual({ problems: [] })
  },
  60_000,
)
