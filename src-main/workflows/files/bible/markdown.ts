import type { ListItem, Paragraph, RootContent } from 'mdast'
import { toMarkdown } from 'mdast-util-to-markdown'
import type { Catalog } from '@shared/bible/schema'
import type { BibleFile } from '@shared/contract/bible-file'
import type { Work } from '@shared/contract/works'
import { sectionsOf } from '../../../story/bible/file'
import { PageWriter, type Section } from '../../../story/kinds/file'

const paragraph = (value: string): Paragraph => ({ type: 'paragraph', children: [{ type: 'text', value }] })

function contentOf({ title, lines = [], paragraphs = [], parts = [] }: Section, depth: 1 | 2 | 3): RootContent[] {
  const items = lines.flatMap((line): ListItem[] =>
    line ? [{ type: 'listItem', spread: false, children: [paragraph(line)] }] : [],
  )
  const content: RootContent[] = [
    ...(items.length > 0 ? [{ type: 'list' as const, spread: false, children: items }] : []),
    ...paragraphs.filter(Boolean).map(paragraph),
    ...parts.flatMap((part) => contentOf(part, depth === 1 ? 2 : 3)),
  ]
  if (depth === 2 && content.length === 0) return []
  return [{ type: 'heading', depth, children: [{ type: 'text', value: title }] }, ...content]
}

/** The bible for people to read. `nameAt` gives a position's name. */
export function writeMarkdown(
  file: BibleFile,
  work: Work,
  catalog: Catalog,
  nameAt: (position: number) => string,
): string {
  const parts = sectionsOf(file, new PageWriter(work.language, catalog, nameAt))
  return toMarkdown({ type: 'root', children: contentOf({ title: work.title, parts }, 1) }, { bullet: '-' })
}
