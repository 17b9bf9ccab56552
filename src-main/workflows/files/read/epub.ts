import { posix } from 'node:path'
import { unescape } from 'node:querystring'
import { DomUtils } from 'htmlparser2'
import { groupBy } from '@shared/group-by'
import { storable } from '@shared/prose/text'
import { sum } from '@shared/sum'
import { comparable } from '../cut/survey'
import { readHeadingLine } from '../cut/heading-line'
import { checksum, type Line, type FileContent } from '../lines'
import { encrypted, type ZipEntries } from './zip'

import { readHtml } from './html'
import { named, textAt, xmlAt, type Element } from './xml'

interface Entry {
  path: string
  anchor: string
  label: string
  depth: number
}

const wordsIn = (element?: Element) =>
  element
    ? storable(DomUtils.textContent(element))
        .replace(/[ \t\r\n]+/g, ' ')
        .trim()
    : ''
const pathFrom = (base: string, href = '') => posix.join(posix.dirname(base), unescape(href.split('#')[0] ?? ''))

/** The table of contents, from EPUB 3's navigation document or EPUB 2's NCX. */
function entriesOf(zip: ZipEntries, path: string): Entry[] {
  const root = xmlAt(zip, path)
  const toc = named('nav', root).find(({ attribs }) => attribs['epub:type']?.includes('toc'))
  const links = toc ? named('a', toc) : named('navPoint', root).flatMap((point) => named('content', point)[0] ?? [])
  return links.map((link) => {
    const href = link.attribs.href ?? link.attribs.src ?? ''
    let depth = 0
    for (let node = link.parent; node; node = node.parent)
      if ('name' in node && /^(?:li|navPoint)$/.test(node.name)) depth++
    const label = wordsIn(toc ? link : named('text', link.parent ?? [])[0])
    return { path: pathFrom(path, href), anchor: unescape(href.split('#')[1] ?? ''), label, depth }
  })
}

/** Marks the lines that the contents point at. Where the text has no such heading, the entry's label is added. */
function withEntries(
  { lines, anchors }: ReturnType<typeof readHtml>,
  entries: readonly Entry[],
): Pick<FileContent, 'lines' | 'checksum'> {
  const byLine = groupBy(entries, ({ anchor }) => (anchor ? anchors.get(anchor) : 0))
  let added = 0
  const marked = [...lines, { text: '' }].flatMap((line, at): Line[] => {
    const here = (byLine.get(at) ?? []).filter(({ label }) => label && lines.length > 0)
    const labels = here.map(({ label, depth }) => ({ text: label, level: depth }))
    const own = readHeadingLine(line.text)
    const words = comparable(line.text)
    const same =
      labels.findLast(({ text }) => words && comparable(text).includes(words)) ??
      ((own ?? line.level) ? labels.at(-1) : undefined)
    // Headings that the contents leave out rank below all that they list.
    const unlisted = { ...line, level: line.level && line.level + 10 }
    const labelSaysMore = same && !own && readHeadingLine(same.text) && comparable(same.text).includes(words)
    const result = labels.map((label) => (label === same && !labelSaysMore ? { ...line, level: label.level } : label))
    if (!same) result.push(unlisted as Required<Pick<Line, 'text' | 'level'>>)
    if (labels.length > 0) added += sum(result.map(({ text }) => checksum(text))) - checksum(line.text)
    return result
  })
  return { lines: marked, checksum: added }
}

function italicClassesIn(zip: ZipEntries): Set<string> {
  const rules = [...zip].flatMap(([path, bytes]) => (path.endsWith('.css') ? bytes.toString().split('}') : []))
  const selectors = rules
    .filter((rule) => /font-style\s*:\s*italic/.test(rule))
    .flatMap((rule) => rule.split('{')[0]?.split(',') ?? [])
  return new Set(selectors.flatMap((selector) => /^\w*\.([\w-]+)$/.exec(selector.trim())?.[1] ?? []))
}

export function readEpub(zip: ZipEntries): FileContent {
  const packagePath = named('rootfile', xmlAt(zip, 'META-INF/container.xml'))[0]?.attribs['full-path'] ?? 'its package'
  const opf = xmlAt(zip, packagePath)
  const items = named('item', opf).map(({ attribs }) => ({
    id: attribs.id,
    attribs,
    path: pathFrom(packagePath, attribs.href),
  }))
  const byId = new Map(items.map((item) => [item.id, item]))
  const nav = items.find(({ attribs }) => attribs.properties?.split(' ').includes('nav'))
  const contents = nav ?? items.find(({ path }) => path.endsWith('.ncx'))
  const spine = named('itemref', opf).flatMap(({ attribs }) => byId.get(attribs.idref) ?? [])
  const pages = spine.filter((item) => item !== nav && !item.attribs['media-type']?.startsWith('image/'))

  const locks = 'META-INF/encryption.xml'
  const locked = zip.has(locks) ? named('CipherReference', xmlAt(zip, locks)) : []
  const lockedPaths = new Set(locked.map(({ attribs }) => pathFrom('', attribs.URI)))
  if (pages.some(({ path }) => lockedPaths.has(path))) throw encrypted()

  const entries = groupBy(contents && zip.has(contents.path) ? entriesOf(zip, contents.path) : [], ({ path }) => path)
  const italicClasses = italicClassesIn(zip)
  const pageContents = pages.map(({ path }) => {
    const page = readHtml(textAt(zip, path), italicClasses)
    const marked = withEntries(page, entries.get(path) ?? [])
    return { lines: marked.lines, checksum: page.checksum + marked.checksum, pictures: page.pictures ?? 0 }
  })
  return {
    lines: pageContents.flatMap(({ lines }) => lines),
    checksum: sum(pageContents.map((each) => each.checksum)),
    pictures: sum(pageContents.map(({ pictures }) => pictures)),
    title: wordsIn(named('title', opf)[0]).slice(0, 200) || undefined,
  }
}
