import type { Work } from '@shared/contract/works'
import { found } from '@shared/errors'
import { chapterHeading } from '@shared/prose/headings'
import { NameMatcher } from '@shared/prose/names'
import { sentencesOf, termsOf } from '@shared/prose/sentences'
import { clip, estimateTokens } from '@shared/prose/text'
import type { Material } from '../../agents/agent'
import { parser } from '../../agents/declared/catch-up'
import { structuredQuestion } from '../../agents/questions'
import type { Session } from '../../store/store'
import { customFieldsOf } from '../../story/memory/schemas'
import type { Lens } from '../../story/kinds/facts/view'
import type { OrderedChapter } from '../../story/manuscript/order'
import { fieldLines, wording } from '../context/wording'
import { ProjectedMemory } from '../proposals/projected-memory'
import { projectedThreads } from '../proposals/read-threads'

/** A model that is given more than this at once passes over much of it. */
export const usualPartTokens = 12_000

function piecesOf(paragraph: string, tokens: number): string[] {
  if (estimateTokens(paragraph) <= tokens) return [paragraph]
  const run = new RegExp(`[^]{1,${tokens}}`, 'gu')
  return sentencesOf(paragraph).flatMap((sentence) => sentence.match(run) ?? [])
}

/** A chapter's whole text, in as few parts of about equal size as fit. They end with paragraphs where they can. */
export function partsOf(plain: string, tokens: number): string[] {
  if (plain.length <= tokens || estimateTokens(plain) <= tokens) return [plain]
  const pieces = plain.split('\n').flatMap((paragraph) => piecesOf(paragraph, tokens))
  const sizes = pieces.map((piece) => estimateTokens(piece) + 1)
  const total = sizes.reduce((sum, size) => sum + size, 0)
  const aim = total / Math.ceil(total / tokens)

  const parts: string[][] = []
  let filled = Infinity
  pieces.forEach((piece, at) => {
    const size = sizes[at] ?? 0
    if (filled >= aim || filled + size > tokens) [filled] = [0, parts.push([])]
    parts.at(-1)?.push(piece)
    filled += size
  })
  return parts.map((part) => part.join('\n'))
}

const words = {
  zh: { text: '正文', undescribed: '尚无简介' },
  en: { text: 'Text', undescribed: 'no description yet' },
}

const mostCards = 24
const mostThreads = 20
/** What the cards and threads of an ordinary chapter come to, for a price. */
export const usualBackgroundTokens = 900

/** What a reader needs, to tell a change from what is known. */
const stateFields = new Set(['status', 'rank', 'location', 'body', 'possessions', 'holder', 'appearance'])
const lens: Lens = { sees: ({ key, sent }) => key === 'description' || (sent && stateFields.has(key)), listLimit: 6 }

async function cardsFor(memory: ProjectedMemory, { language }: Work, text: string): Promise<string[]> {
  const counts = new Map<string, { count: number; used: Set<string> }>()
  const candidates = memory.names.filter((name) => text.includes(name))
  for (const { name } of new NameMatcher(candidates).find(text, (each) => memory.nameOf(each) !== undefined)) {
    const own = memory.nameOf(name) ?? name
    const { count = 0, used = new Set<string>() } = counts.get(own) ?? {}
    counts.set(own, { count: count + 1, used: used.add(name) })
  }
  const { aside, list, aliases, colon } = wording[language]
  const cards: string[] = []
  for (const [name, { used }] of [...counts].sort((a, b) => b[1].count - a[1].count).slice(0, mostCards)) {
    const { type, fields } = found(await memory.subject(name, lens), 'entity')
    const state = fields.filter(({ field }) => field !== 'description')
    used.delete(name)
    const about = [
      memory.view.catalog.label(type),
      ...(used.size > 0 ? [aliases + colon + [...used].join(', ')] : []),
      ...(state.length === fields.length ? [words[language].undescribed] : []),
    ]
    cards.push(
      [name + aside(about.join(list)), ...fieldLines(state, language).map((line) => clip(line, 160))].join('\n'),
    )
  }
  return cards
}

/** The cards of those whom a text names, and the open threads that it may move: all from before its chapter. */
export async function backgroundFor(session: Session, work: Work, position: number, text: string): Promise<Material[]> {
  const { entity, thread, colon, customFields } = wording[work.language]
  const memory = await ProjectedMemory.before(session, work.id, position)
  const open = (await projectedThreads({ session, workId: work.id, memory })).filter(
    ({ closed, state }) => !closed && state !== 'stale',
  )
  const terms = new Set(termsOf(text))
  const nearness = (title: string) =>
    termsOf(title).reduce((sum, term, _, all) => sum + +terms.has(term) / all.length, 0)
  const threads = open
    .map(({ title, note }, at) => ({ title, note, score: nearness(title) + at / open.length / 2 }))
    .sort((a, b) => b.score - a.score)
    .slice(0, mostThreads)
    .map(({ title, note }) => `- ${title}${note && colon + clip(note, 60)}`)
  const materials: Material[] = [
    { scope: 'entities', title: customFields, text: customFieldsOf(memory.view.catalog, work.language).join('\n') },
    { scope: 'entities', title: entity, text: (await cardsFor(memory, work, text)).join('\n') },
    { scope: 'threads', title: thread, text: threads.join('\n') },
  ]
  return materials.filter((material) => material.text)
}

export async function parseQuestion(
  session: Session,
  work: Work,
  chapter: Pick<OrderedChapter, 'number' | 'title'>,
  text: string,
  background: readonly Material[],
) {
  const { language } = work
  const materials = [...background, { scope: 'text' as const, title: words[language].text, text }]
  const input = { heading: chapterHeading(work, chapter) }
  return structuredQuestion(session, work.id, parser, { language, materials, input })
}
