import type { Material, Scope } from '../../agents/agent'
import type { Brief } from '../../agents/built-in'
import type { Assignment } from '../../agents/prompts'
import { startRun, type Run } from '../../ledger/runs'
import type { Tx } from '../../store/store'
import type { Context } from './assemble'
import { itemOf, type Piece } from './source'
import { wording } from './wording'

export const textMaterial = (title: string, text: string | undefined): Material[] =>
  text?.trim() ? [{ scope: 'text', title, text: text.trim() }] : []

/** A context as an agent takes it: what changes least comes first, then what only some agents get, then `more`. */
export function assignmentOf(context: Context, more: readonly Material[] = []): Assignment<Brief> {
  const { work, heading, length, items, draft, customFields } = context
  const words = wording[work.language]
  const of = (...kinds: Piece['kind'][]) =>
    items.filter(({ kind, reason }) => kinds.includes(kind) && reason !== 'in_draft')
  const section = (scope: Scope, title: string, pieces: { text: string }[], gap = '\n\n'): Material[] =>
    pieces.length > 0 ? [{ scope, title, text: pieces.map(({ text }) => text).join(gap) }] : []
  const inDraft = items.filter(({ reason }) => reason === 'in_draft')

  const common = [
    ...section('outline', words.premise, of('premise')),
    ...section('rules', words.writingRule, of('guide')),
    ...section('style', words.fingerprint, of('style')),
    ...section('rules', words.rule, of('rule')),
    ...section('outline', words.outline, of('outline')),
    ...section('entities', words.entity, of('entity', 'passage')),
    ...section('threads', words.thread, of('thread')),
    ...section('digests', words.recap, [
      ...of('summary').reverse(),
      ...of('digest', 'excerpt').reverse(),
      ...of('state'),
    ]),
    ...section('text', words.previous, of('previous')),
    ...section('shelf', words.shelf, of('shelf')),
    ...section('shelf', words.pattern, of('pattern')),
    ...section('outline', words.beats, of('beats')),
    ...section('outline', words.brief, of('brief')),
    ...section('outline', words.note, of('note'), '\n'),
  ]
  const materials = [
    ...common.map((material) => ({ ...material, common: true })),
    ...section('text', words.recalled, of('recalled')),
    ...section('style', words.voice, of('voice')),
    ...section('entities', words.inDraft, inDraft),
    ...section(
      'entities',
      words.customFields,
      customFields.map((text) => ({ text })),
      '\n',
    ),
    ...section('text', words.draft, draft ? [{ text: draft }] : []),
    ...more,
  ]
  return { language: work.language, materials, input: { heading, length } }
}

/** A context as the ledger keeps it. */
export const contextForLedger = (context: Context) => ({ ...context, items: context.items.map(itemOf) })

/** Opens a run on a candidate, with its context frozen in the ledger. */
export function startRunWith(
  tx: Tx,
  trigger: Parameters<typeof startRun>[1]['trigger'],
  { id: candidateId, workId, chapterId }: { id: string; workId: string; chapterId: string },
  context: Context,
): Promise<Run> {
  return startRun(tx, { workId, chapterId, candidateId, trigger }, contextForLedger(context))
}
