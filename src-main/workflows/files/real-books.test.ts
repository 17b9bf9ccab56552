import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { lacks, realBook } from '@tests/support/prerequisites'
import { prepareChapters } from './prepare'
import { readSource } from './read/source'
import { sectionsOf, warningsOf } from './sections'

const manifest = realBook('manifest.json')
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))
const squeezed = (text) => text.replace(/[\s#]/g, '')

describe.skipIf(lacks('the real books, in FUBI_BOOKS', manifest))('a real book gives its true chapters', () => {
  test.each(manifest ? readJson(manifest) : [])('$file', async (book) => {
    const source = await readSource({
      files: [{ name: book.file, base64: readFileSync(realBook(book.file), 'base64') }],
    })
    const sections = sectionsOf(source)
    const chapters = prepareChapters({ source, sections, language: source.language })
    const warnings = warningsOf(source, sections).filter(({ kind }) => kind !== 'pictures')
    const doubled = book.oddities.some((oddity) => oddity.includes('TWICE'))
    expect(warnings.map(({ kind }) => kind)).toEqual(doubled ? ['repeated_number'] : [])

    const headings = chapters
      .filter(({ kind }, at) => kind === 'regular' && sections[at].at !== warnings[0]?.at)
      .map(({ sourceHeading }) => squeezed(sourceHeading))
    expect(headings).toHaveLength(book.chapters)
    expect(headings[0]).toContain(squeezed(book.firstTitle))
    expect(headings.at(-1)).toContain(squeezed(book.lastTitle))
    expect(chapters.filter(({ opensVolume }) => opensVolume)).toHaveLength(book.volumes)
    const labelled = realBook(`headings/${book.file}.json`)
    const labels = labelled ? readJson(labelled).filter(({ kind }) => kind === 'chapter') : []
    labels.forEach(({ heading }, at) => expect(headings[at]).toContain(squeezed(heading)))
  })
})
