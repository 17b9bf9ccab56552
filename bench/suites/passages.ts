import { sentencesOf } from '@shared/prose/sentences'
import type { Language } from '@shared/prose/text'
import type { Bench } from '../support/bench'
import { bookFile, chapterTexts } from '../support/books'
import { medianTimes, ms, sizeCells, sizeColumns, time, type Suite, type Table } from '../support/measure'

const books = [
  'sanguo.utf8bom.txt',
  'xiyou-toc.gb18030.txt',
  'honglou-volumes.gb18030.txt',
  'jinghuayuan.trad.utf8.txt',
  'moby-dick.txt',
  'pride-and-prejudice.txt',
]
const trials = 100
const chaptersBack = 50
const shortestSentence = { zh: 24, en: 90 }
const shortestWord = { zh: 2, en: 4 }
/** What an author's beats have around the words that matter. */
const otherBeats = {
  zh: (words: string) => `两人夜里赶路，途中说起旧事：${words} → 天亮以前起了争执`,
  en: (words: string) => `They travel by night, and one of them recalls ${words} → a quarrel before dawn`,
}

function seeded(seed: number): (below: number) => number {
  let state = seed
  return (below) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * below)
}

const wordsOf = (text: string, language: Language): string[] =>
  [...new Intl.Segmenter(language, { granularity: 'word' }).segment(text)].flatMap(({ segment, isWordLike }) =>
    isWordLike ? segment : [],
  )

/** The share of trials in which a sentence is in the context, for each way of making beats from its words. */
async function recall({ call }: Bench, workId: string): Promise<string[]> {
  const { language } = await call('works.get', { workId })
  const chapters = (await call('chapters.list', { workId })).filter(({ number }) => number !== null)
  const random = seeded(Number(process.env.FUBI_SEED ?? 7))
  const hits = [0, 0, 0]
  for (let done = 0; done < trials;) {
    const from = random(chapters.length - chaptersBack)
    const chapterId = chapters[from + chaptersBack + random(chapters.length - chaptersBack - from)]?.id
    const { plain } = await call('chapters.text', { workId, chapterId: chapters[from]?.id ?? '' })
    const sentences = sentencesOf(plain).filter(({ length }) => length >= shortestSentence[language])
    const sentence = sentences[random(sentences.length)] ?? ''
    const all = wordsOf(sentence, language)
    const pool = [...new Set(all)].filter(({ length }) => length >= shortestWord[language])
    if (pool.length < 5) continue

    const scattered = Array.from({ length: 5 }, () => pool.splice(random(pool.length), 1)).join(' ')
    const start = random(Math.max(1, all.length - 5))
    const phrase = all.slice(start, start + 6).join(language === 'zh' ? '' : ' ')
    for (const [at, beats] of [scattered, phrase, otherBeats[language](scattered)].entries()) {
      const { prompt } = await call('context.preview', { workId, chapterId, beats })
      if (prompt.includes(sentence)) hits[at] = (hits[at] ?? 0) + 1
    }
    done++
  }
  return hits.map((count) => (count / trials).toFixed(2))
}

async function speed(bench: Bench): Promise<Table> {
  const works = await bench.works()
  const texts = chapterTexts(30)
  const preview = (workId: string, beats: string) => bench.call('context.preview', { workId, beats })
  const beatsOf = (round: number, length: number) => texts[round]?.slice(300, 300 + length) ?? ''
  await bench.lend(() => Promise.resolve())
  const first: number[] = []
  for (const { workId } of works) {
    await preview(workId, '')
    first.push(await time(() => preview(workId, beatsOf(0, 40))))
  }
  const rows = [['The first time, which reads the book', ...first.map(ms), '']]
  for (const length of [0, 40, 300]) {
    const times = await medianTimes(works, ({ workId }, round) => preview(workId, beatsOf(round, length)))
    rows.push([`New beats of ${length} characters`, ...sizeCells(times)])
  }
  return { title: 'Context with earlier passages', columns: ['Beats', ...sizeColumns], rows }
}

const suite: Suite = async (bench) => {
  const rows: string[][] = []
  for (const name of books) {
    const bytes = bookFile(name)
    if (bytes) rows.push([name, ...(await recall(bench, await bench.importText(`passages-${name}`, bytes)))])
  }
  const columns = ['Book', 'Five scattered words', 'Six words in a row', 'Five words among other beats']
  const title = `A sentence ${chaptersBack} or more chapters back is in the context (target 0.90)`
  return [{ title: rows.length > 0 ? title : 'Recall: skipped without FUBI_BOOKS', columns, rows }, await speed(bench)]
}
export default suite
