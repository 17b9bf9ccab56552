import type { List, Paragraph, RootContent } from 'mdast'
import { toMarkdown } from 'mdast-util-to-markdown'
import { showValue, type Catalog } from '@shared/bible/schema'
import type { BibleFile, FileFact } from '@shared/contract/bible-file'
import type { Work } from '@shared/contract/works'
import { groupBy } from '@shared/group-by'

const zh = {
  relations: '关系',
  events: '事件',
  threads: '伏笔',
  state: '叙事状态',
  notes: '笔记',
  aliases: '又称',
  sameAs: '其实是',

  ended: '不再是',
  payoff: '打算这样回收',
  due: '回收期',
  closed: '已回收',
  abandoned: '已放弃',
  postponed: '推迟到',
  colon: '：',
}
const wording: Record<Work['language'], typeof zh> = {
  zh,
  en: {
    relations: 'Relations',
    events: 'Events',
    threads: 'Threads',
    state: 'Narrative state',
    notes: 'Notes',
    aliases: 'also called',
    sameAs: 'turns out to be',
    ended: 'no longer',
    payoff: 'planned payoff',
    due: 'due',
    closed: 'paid off',
    abandoned: 'abandoned',
    postponed: 'postponed to',
    colon: ': ',
  },
}

const paragraph = (value: string): Paragraph => ({ type: 'paragraph', children: [{ type: 'text', value }] })
const heading = (depth: 1 | 2 | 3, value: string): RootContent => ({
  type: 'heading',
  depth,
  children: [{ type: 'text', value }],
})

function list(lines: readonly (string | false | undefined)[]): List[] {
  const children = lines.flatMap((line) =>
    line ? { type: 'listItem' as const, spread: false, children: [paragraph(line)] } : [],
  )
  return children.length > 0 ? [{ type: 'list', spread: false, children }] : []
}

const section = (title: string, content: RootContent[]) => (content.length > 0 ? [heading(2, title), ...content] : [])

/** The bible for people to read. `nameAt` gives a position's name. */
export function writeMarkdown(
  file: BibleFile,
  work: Work,
  catalog: Catalog,
  nameAt: (position: number) => string,
): string {
  const words = wording[work.language]
  const dated = (text: string, ...positions: (number | undefined)[]) =>
    positions.some(Boolean) ? `${text} (${positions.map((each) => (each ? nameAt(each) : '')).join(' – ')})` : text
  const labelled = (label: string, text: string) => text && label + words.colon + text
  const said = (type: string, key: string, value: string) => {
    const field = catalog.field(type, key)
    return labelled(field?.label ?? key, field ? showValue(field, value, work.language) : value)
  }
  const fact =
    (type: string) =>
    ({ field, value, op, chapter }: FileFact) =>
      dated(
        said(type, field, String(value ?? '—')) + (op === 'unset' && value !== null ? ` [${words.ended}]` : ''),
        chapter,
      )
  const withValues = (text: string, type: string, values: Record<string, string> = {}) =>
    [text, ...Object.entries(values).map(([key, value]) => said(type, key, value))].join(' · ')

  const children = [
    heading(1, work.title),
    ...[...groupBy(file.entities, ({ type }) => type)].flatMap(([type, entities]) =>
      section(
        catalog.label(type),
        entities.flatMap(({ name, since, aliases, sameAs, facts }) => [
          heading(3, dated(name, since)),
          ...list([
            labelled(
              words.aliases,
              aliases.map((each) => (typeof each === 'string' ? each : dated(each.name, each.since))).join(', '),
            ),
            sameAs && dated(labelled(words.sameAs, sameAs.name), sameAs.since),
            ...facts.map(fact(type)),
          ]),
        ]),
      ),
    ),
    ...section(
      words.relations,
      list(
        file.relations.map(({ from, to, type, since, until, values }) =>
          withValues(
            dated(labelled(`${from} → ${to}`, catalog.label(type)), since, ...(until ? [until] : [])),
            type,
            values,
          ),
        ),
      ),
    ),
    ...section(
      words.events,
      list(file.events.map(({ title, chapter, type, values }) => withValues(dated(title, chapter), type, values))),
    ),
    ...section(
      words.threads,
      file.threads.flatMap(({ title, planted, note, payoff, due, steps }) => [
        heading(3, dated(title, planted)),
        ...list([
          note,
          labelled(words.payoff, payoff),
          due && dated(words.due, ...due),
          ...steps.map(({ chapter, note, closes, abandons, postponesTo }) => {
            const outcome =
              (closes && words.closed) ??
              (abandons && words.abandoned) ??
              (postponesTo && dated(words.postponed, ...postponesTo))
            return [nameAt(chapter), outcome, note].filter(Boolean).join(' · ')
          }),
        ]),
      ]),
    ),
    ...section(words.state, list([...file.work.map(fact('work')), ...file.chapters.map(fact('chapter'))])),
    ...section(
      words.notes,
      file.notes.flatMap(({ title, chapter, text }) => [
        heading(3, dated(title, chapter)),
        ...text.split('\n').filter(Boolean).map(paragraph),
      ]),
    ),
  ]
  return toMarkdown({ type: 'root', children }, { bullet: '-' })
}
