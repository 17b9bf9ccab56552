import type { z } from 'zod'
import type { ChapterPace, PaceTemplate } from '@shared/contract/pace'
import { locateEvidence } from '@shared/prose/quotes'
import { clip, countLength } from '@shared/prose/text'
import type { paceChecker } from '../../agents/built-in'
import { templatesOf } from '../../story/pace/templates'
import { closingWords, noteOf, type NewFinding } from './findings'
import { placeOf } from './local/spots'
import { findingOf, upTo } from './read-remarks'
import { keepQuoted, type CheckedText } from '../proposals/quoted'
import { type Reading } from './reading'

type Beat = ChapterPace['beats'][number]

const lengthOf = (blocks: readonly { text: string }[]): number => blocks.reduce((sum, { text }) => sum + text.length, 0)
const share = (part: number, whole: number): number => Math.round((100 * part) / whole) / 100

/** Code, not the model, says where a beat stands. */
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
    noteOf(kind, message, [placeOf(clip(closingWords(text), 200), { about: kind })])
  const slack = template.hook && !pace.hook && !found.some(({ kind }) => kind === 'ending')
  const dry =
    countLength(text, context.work.language) >= (template.payoffEvery ?? Infinity) &&
    !pace.beats.some(({ kind }) => kind === 'payoff')
  return [
    ...(slack ? note('hook', 'The chapter does not end on a hook.') : []),
    ...(dry ? note('payoff', 'The chapter goes longer without a payoff than its genre allows.') : []),
  ]
}

export async function readPace(checked: CheckedText, output: z.infer<typeof paceChecker.output>): Promise<Reading> {
  const remarks = keepQuoted(output.findings, (remark) => findingOf(checked, remark))
  const beats = keepQuoted(output.beats.slice(0, 24), ({ kind, quote }) => beatOf(checked, kind, quote))
  const padded = remarks.kept.filter(({ kind }) => kind === 'padding').map(({ quote }) => quote)
  const paddedBlocks = checked.blocks.filter(({ text }) => padded.some((quote) => text.includes(quote)))
  const pace: ChapterPace = {
    hook: output.hook,
    tension: output.tension.slice(0, 24).map((value) => upTo(10, value)),
    beats: [...beats.kept, ...padded.flatMap((quote) => beatOf(checked, 'padding', quote) ?? [])].sort(
      (a, b) => a.at - b.at,
    ),
    padding: share(lengthOf(paddedBlocks), lengthOf(checked.blocks)),
  }
  const { template } = (await templatesOf(checked.session, checked.context.work.id)).inUse
  return {
    findings: [...remarks.kept, ...shortfalls(checked, template, pace, remarks.kept)],
    dropped: [...remarks.dropped, ...beats.dropped],
    summary: pace,
  }
}
