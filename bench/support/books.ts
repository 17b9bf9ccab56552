import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import sample from '../../resources/sample/zh.json'

/** A file from the folder of public-domain books that FUBI_BOOKS names, if it is there. */
export function bookFile(name: string): Buffer | undefined {
  const path = process.env.FUBI_BOOKS && join(process.env.FUBI_BOOKS, name)
  return path && existsSync(path) ? readFileSync(path) : undefined
}

const realText = bookFile('sanguo.utf8bom.txt')?.toString()
export const textSource = realText ? '三国演义' : 'the sample book'

const paragraphs = realText?.match(/(?<=^ +)\S.*/gm) ?? sample.chapters.flatMap((chapter) => chapter.paragraphs ?? [])

/** Chapter texts of about 3,333 characters, from real prose that starts again when it runs out. */
export function chapterTexts(count: number): string[] {
  let next = 0
  let written = 0
  return Array.from({ length: count }, (_, at) => {
    const lines: string[] = []
    while (written < (at + 1) * 3334) {
      const line = paragraphs[next++ % paragraphs.length] ?? ''
      lines.push(line)
      written += line.length
    }
    return lines.join('\n')
  })
}

export const asTextFile = (texts: readonly string[]): Buffer =>
  Buffer.from(texts.map((text, at) => `第${at + 1}章 其${at + 1}\n${text}`).join('\n\n'))

const fieldNames = ['location', 'body', 'rank', 'abilities', 'possessions', 'knowledge', 'goal', 'intent']

const cast = JSON.parse(bookFile('sanguo.cast.json')?.toString() ?? '[{ "name": "顾禾" }]') as { name: string }[]
export const leadName = cast[0]?.name ?? ''

/** For 3,000 chapters: 2,000 entities, 30,000 facts and 500 threads; fewer in proportion. */
export function bibleFor(chapters: number): object {
  const people = Array.from({ length: (chapters * 2) / 3 }, (_, at) => cast[at] ?? { name: `路人${at}号` })
  const entities = people.map((person) => ({
    ...person,
    facts: Array<{ field: string; value: string; chapter: number }>(),
  }))
  for (let at = 0; at < chapters * 10; at++) {
    // Facts crowd on the main cast, as they do in a real book: the first 20 entities have a fifth of them.
    const entity = entities[Math.floor(entities.length * ((at * 0.618034) % 1) ** 3)]
    const field = fieldNames[at % fieldNames.length] ?? 'location'
    entity?.facts.push({ field, value: `第${at}条记录`, chapter: Math.floor(at / 10) + 1 })
  }
  const threads = Array.from({ length: chapters / 6 }, (_, at) => {
    const planted = at * 6 + 1
    const closes = at % 5 !== 0 && planted + 30 <= chapters
    const due: [number, number] = [planted + 20, planted + 40]
    return { title: `第${at}条伏笔`, planted, due, steps: closes ? [{ chapter: planted + 30, closes }] : [] }
  })
  return { entities, threads }
}
