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

/** The people of the book, those who are named most first. */
export const cast = JSON.parse(bookFile('sanguo.cast.json')?.toString() ?? '[{ "name": "顾禾" }]') as { name: string }[]
export const leadName = cast[0]?.name ?? ''
