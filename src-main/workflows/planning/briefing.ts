import type { Work } from '@shared/contract/works'
import { groupBy } from '@shared/group-by'
import { clip, clipStart } from '@shared/prose/text'
import type { Material, Scope } from '../../agents/agent'
import type { Session } from '../../store/store'
import { rosterAfter } from '../../story/kinds/entities/roster'
import { catalogOf } from '../../story/memory/schemas'
import { orderOf } from '../../story/manuscript/order'
import { assemble } from '../context/assemble'
import { planPieces, secretPieces, type PlanRequest } from '../context/plan-ahead'
import { piece, type Piece } from '../context/source'
import { wording } from '../context/wording'
import { planWording } from '../context/plan-wording'

export interface BriefingRequest extends PlanRequest {
  /** The story is read as it stands before the chapter at this position. */
  position: number
  /** Words that bring the cards, threads and passages which they name. */
  focus: string
  /** Of the previous chapter, only the end is sent. */
  endingOnly?: boolean
  /** With the secrets and the planned payoffs, which only the author's own switch sends. */
  withSecrets?: boolean
}

type Title = {
  [Key in keyof typeof wording.en]: (typeof wording.en)[Key] extends string ? Key : never
}[keyof typeof wording.en]

/** The scope of what each kind of piece holds, in the order of the prompt. A kind that is not here is never sent. */
const sections: [Piece['kind'], Scope, Title][] = [
  ['premise', 'outline', 'premise'],
  ['guide', 'rules', 'writingRule'],
  ['style', 'style', 'fingerprint'],
  ['rule', 'rules', 'rule'],
  ['entity', 'entities', 'entity'],
  ['summary', 'digests', 'recap'],
  ['digest', 'digests', 'recap'],
  ['state', 'digests', 'recap'],
  ['thread', 'threads', 'thread'],
  ['excerpt', 'text', 'recalled'],
  ['passage', 'text', 'recalled'],
  ['recalled', 'text', 'recalled'],
  ['previous', 'text', 'previous'],
  ['shelf', 'shelf', 'shelf'],
  ['pattern', 'shelf', 'pattern'],
  ['outline', 'outline', 'outline'],
]

const latestFirst: Piece['kind'][] = ['summary', 'digest', 'excerpt']
const endingLength = { zh: 600, en: 2000 }
const namesLength = { zh: 1500, en: 5000 }

/** The names that have no card here, so that none is invented a second time. */
async function otherNames(session: Session, { work, position }: BriefingRequest, carded: readonly Piece[]) {
  const { colon, list } = wording[work.language]
  const sent = new Set(carded.map(({ targetId }) => targetId))
  const others = (await rosterAfter(session, work.id, position - 1)).where(({ id }) => !sent.has(id))
  const catalog = await catalogOf(session, work.id)
  const byType = groupBy(others, ({ type }) => catalog.label(type))
  const share = namesLength[work.language] / byType.size
  const lines = Array.from(byType, ([type, all]) => type + colon + clip(all.map(({ name }) => name).join(list), share))
  const label = planWording[work.language].others
  return lines.length > 0
    ? [piece({ kind: 'entity', label, text: [label, ...lines].join('\n'), reason: 'over_limit' })]
    : []
}

/** What an agent that plans is given: of the story and its plan, only what it `reads`. What matters most comes first. */
export async function briefingOf(
  session: Session,
  request: BriefingRequest,
  reads: readonly Scope[],
): Promise<Piece[]> {
  const { work, position, focus, endingOnly } = request
  const chapterId = (await orderOf(session, work.id)).at(position)?.id
  const plans = reads.includes('outline') ? await planPieces(session, request) : []
  const beats = [focus, ...plans.map(({ text }) => clip(text, 2000)).reverse()].join('\n')
  const { items } = await assemble(session, {
    workId: work.id,
    chapterId,
    beats,
    lookUp: focus,
    withoutPlanFields: true,
  })
  const remembered = items.flatMap((item) => {
    if (item.kind === 'outline') return []
    const cut = endingOnly && item.kind === 'previous' && item.text.length > endingLength[work.language]
    return cut ? piece({ ...item, text: `${item.label}\n${clipStart(item.text, endingLength[work.language])}` }) : item
  })
  const secrets = request.withSecrets ? await secretPieces(session, work, focus) : []
  return [...plans, ...secrets, ...remembered, ...(await otherNames(session, request, items))].filter((each) =>
    sections.some(([kind, scope]) => kind === each.kind && reads.includes(scope)),
  )
}

export function materialsOf({ language }: Work, pieces: readonly Piece[]): Material[] {
  const materials: Material[] = []
  for (const [kind, scope, key] of sections) {
    const texts = pieces.filter((each) => each.kind === kind).map(({ text }) => text)
    const [title, last] = [wording[language][key], materials.at(-1)]
    const text = (latestFirst.includes(kind) ? texts.reverse() : texts).join('\n\n')
    if (text && last?.title === title) last.text += `\n\n${text}`
    else if (text) materials.push({ scope, title, text })
  }
  return materials
}
