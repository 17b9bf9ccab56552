import { z } from 'zod'
import { beatKinds, type ChapterPace, type PaceTemplate } from '@shared/contract/pace'
import { locateEvidence } from '@shared/prose/quotes'
import { clip, countLength } from '@shared/prose/text'
import { listOf } from '../../../agents/proposal-shapes'
import { templatesOf } from '../../../story/pace/templates'
import { keepQuoted, type CheckedText } from '../../proposals/quoted'
import { closingWords, findingAt, placeOf, type NewFinding } from '../findings/new-finding'
import { defineReviewer, readRemarks, remarkOf, upTo, type ReviewResult } from './reviewer'

const output = z.object({
  tension: z.array(z.number()),
  hook: z.boolean(),
  beats: listOf(z.object({ kind: z.enum(beatKinds), quote: z.string() })),
  findings: z.array(remarkOf(['padding', 'rushed', 'opening', 'ending'])),
})

type Beat = ChapterPace['beats'][number]

const lengthOf = (blocks: readonly { text: string }[]): number => blocks.reduce((sum, { text }) => sum + text.length, 0)
const share = (part: number, whole: number): number => Math.round((100 * part) / whole) / 100

/** A beat with its place in the chapter, from 0 to 1, which code works out from the quote. Null if that is missing. */
function beatOf({ blocks }: CheckedText, kind: Beat['kind'], quote: string): Beat | null {
  const passage = locateEvidence(blocks, quote)
  if (!passage) return null
  const before = lengthOf(blocks.slice(0, blocks.indexOf(passage.block))) + passage.from
  return { kind, at: share(before, lengthOf(blocks)), quote: passage.text }
}

/** Where the chapter falls short of its genre's template. */
function shortfalls(
  { context }: CheckedText,
  template: PaceTemplate,
  pace: ChapterPace,
  found: NewFinding[],
): NewFinding[] {
  const text = context.draft ?? ''
  const note = (kind: string, message: string) =>
    findingAt(kind, message, [placeOf(clip(closingWords(text), 200), { about: kind })])
  const lacksHook = template.hook && !pace.hook && !found.some(({ kind }) => kind === 'ending')
  const lacksPayoff =
    countLength(text, context.work.language) >= (template.payoffEvery ?? Infinity) &&
    !pace.beats.some(({ kind }) => kind === 'payoff')
  return [
    ...(lacksHook ? note('hook', 'The chapter does not end on a hook.') : []),
    ...(lacksPayoff ? note('payoff', 'The chapter goes longer without a payoff than its genre allows.') : []),
  ]
}

async function read(checked: CheckedText, answer: z.infer<typeof output>): Promise<ReviewResult> {
  const remarks = readRemarks(checked, answer.findings)
  const beats = keepQuoted(answer.beats.slice(0, 24), ({ kind, quote }) => beatOf(checked, kind, quote))
  const padded = remarks.findings.filter(({ kind }) => kind === 'padding').map(({ quote }) => quote)
  const paddedBlocks = checked.blocks.filter(({ text }) => padded.some((quote) => text.includes(quote)))
  const pace: ChapterPace = {
    hook: answer.hook,
    tension: answer.tension.slice(0, 24).map((value) => upTo(10, value)),
    beats: [...beats.kept, ...padded.flatMap((quote) => beatOf(checked, 'padding', quote) ?? [])].sort(
      (a, b) => a.at - b.at,
    ),
    padding: share(lengthOf(paddedBlocks), lengthOf(checked.blocks)),
  }
  const { template } = (await templatesOf(checked.session, checked.context.work.id)).inUse
  return {
    findings: [...remarks.findings, ...shortfalls(checked, template, pace, remarks.findings)],
    dropped: [...remarks.dropped, ...beats.dropped],
    summary: pace,
  }
}

/** Maps the chapter's tension and beats, and notes where it drags or hurries. */
export const pace = defineReviewer({
  name: 'pace',
  tier: 'light',
  output,
  outdatedBy: 'any edit',
  againWhenMemoryChanges: false,
  againOnAccept: false,
  weight: 'note',
  read,
})
