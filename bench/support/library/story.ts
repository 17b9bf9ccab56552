import { bibleFile, type BibleFile } from '@shared/contract/bible-file'
import type { FileFact } from '@shared/contract/memory-kinds'
import { cast, chapterTexts } from '../books'

const fieldNames = ['location', 'body', 'rank', 'abilities', 'possessions', 'knowledge', 'goal', 'intent']
const relationNames = ['盟友', '仇敌', '师徒', '君臣']

/** A chapter, and what a reader would take from it. All the words are the chapter's own. */
export class StoryChapter {
  readonly facts: (FileFact & { entity: string; value: string; quote: string })[] = []
  readonly #clauses: string[]

  constructor(
    readonly position: number,
    readonly text: string,
  ) {
    this.#clauses = text.match(/\p{Script=Han}[\p{Script=Han}，]{8,28}\p{Script=Han}/gu) ?? []
  }

  /** The clause that stands at this share of the chapter. */
  quoteAt(share: number): string {
    return this.#clauses[Math.floor(share * this.#clauses.length)] ?? ''
  }

  #summary(clauses: number): string {
    return Array.from({ length: clauses }, (_, at) => `${this.quoteAt((at + 0.5) / clauses)}。`).join('')
  }

  get beats(): string {
    return this.#summary(3)
  }

  get digest(): string {
    return this.#summary(9)
  }
}

/** For 3,000 chapters: 2,000 entities, 30,000 facts, 500 threads, 1,500 relations and 3,000 events; fewer in proportion. */
export function storyOf(count: number): { chapters: StoryChapter[]; bible: BibleFile } {
  const chapters = chapterTexts(count).map((text, at) => new StoryChapter(at + 1, text))
  const entities = Array.from({ length: (count * 2) / 3 }, (_, at) => ({
    ...(cast[at] ?? { name: `路人${at}号` }),
    ...(at === 0 && { role: 'protagonist' }),
    facts: Array<FileFact>(),
  }))
  // Facts crowd on the main cast, as they do in a real book: the first 20 entities have a fifth of them.
  const someone = (turn: number) => entities[Math.floor(entities.length * ((turn * 0.618034) % 1) ** 3)]
  const namesAt = (turn: number) => [...new Set([turn, turn + 1].flatMap((each) => someone(each)?.name ?? []))]

  for (const chapter of chapters) {
    for (let nth = 0; nth < 10; nth++) {
      const turn = (chapter.position - 1) * 10 + nth
      const quote = chapter.quoteAt(nth / 10)
      const field = fieldNames[turn % fieldNames.length] ?? 'location'
      const fact = { field, value: quote.slice(0, 12), quote, chapter: chapter.position }
      someone(turn)?.facts.push(fact)
      chapter.facts.push({ ...fact, entity: someone(turn)?.name ?? '' })
    }
  }
  const events = chapters.map((chapter) => {
    const [quote, { position }] = [chapter.quoteAt(0.55), chapter]
    return { title: quote.slice(0, 12), quote, chapter: position, entities: namesAt(position) }
  })
  const relations = chapters.flatMap((chapter, at) => {
    const [from, to] = namesAt(at)
    const type = relationNames[(at / 2) % relationNames.length]
    return type && to ? { from, to, type, since: chapter.position, quote: chapter.quoteAt(0.35) } : []
  })
  const threads = chapters
    .filter((_, at) => at % 6 === 0)
    .map((chapter, at) => {
      const planted = chapter.position
      const stepAt = (later: number, closes: boolean) => {
        const quote = chapters[planted + later - 1]?.quoteAt(0.75)
        return quote ? [{ chapter: planted + later, quote, closes }] : []
      }
      return {
        ...{ title: `第${at}条伏笔`, planted, quote: chapter.quoteAt(0.85), note: chapter.quoteAt(0.95) },
        ...{ due: [planted + 20, planted + 40], entities: namesAt(at) },
        steps: [...stepAt(10, false), ...(at % 5 === 0 ? [] : stepAt(30, true))],
      }
    })
  return { chapters, bible: bibleFile.parse({ entities, events, relations, threads }) }
}
