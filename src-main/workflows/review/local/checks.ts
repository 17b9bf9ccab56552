import { setImmediate as nextTurn } from 'node:timers/promises'
import { firstPassing } from '@shared/bisect'
import type { Output } from '@shared/contract'
import { localKinds, type Finding, type LocalKind, type Place } from '@shared/contract/review'
import { chapterHeading } from '@shared/prose/headings'
import { countLength, type Language } from '@shared/prose/text'
import { cachedPerWork } from '../../../store/cache'
import type { Session } from '../../../store/store'
import { ownLengthsOf } from '../../../story/briefs'
import { rosterAfter } from '../../../story/kinds/entities/roster'
import { factLogs } from '../../../story/kinds/facts/fact-log'
import { idsBefore, isWritten, orderOf } from '../../../story/manuscript/order'
import { textsInMemory, type ChapterRef } from '../../../story/manuscript/texts'
import { workOf } from '../../../story/manuscript/works'
import { isInForce, ruleBookOf, wordListsOf } from '../../../story/rules/rules'
import { driftGaugeOf } from '../../../story/style/fingerprints'
import { closingWords, findingAt, placeOf, type NewFinding } from '../findings/new-finding'
import { Concordance } from './concordance'
import { findDeadActing } from './dead'
import { findFigures, subjectsIn } from './figures'
import { findMisspeltIdioms } from './idioms'
import { findRemarks } from './leftovers'
import { findMarkup, lessAuthorsMarks } from './markup'
import { deadMentions, findEarlyNames, namesIn } from './names'
import { findNearNames } from './near-names'
import { findUnpairedQuotes } from './quote-marks'
import { RepeatIndex } from './repeat-index'
import { findRepeats } from './repeats'
import { findListedWords, findStockPhrases } from './words'

const messages: Record<LocalKind, string> = {
  remark: "A model's remark is left in the text.",
  markup: 'Markup is left in the text.',
  banned: 'A banned word is used.',
  dead: 'A dead character acts or speaks.',
  early: 'A name is used before its reveal.',
  tally: 'A counter does not add up, or falls below zero.',
  level: 'A level is not on its ladder, or is a step down that nothing explains.',
  misspelt: 'This is a slip away from a known name.',
  idiom: 'An idiom has a wrong character.',
  repeat: 'This passage has been written before.',
  sensitive: 'A sensitive word is used.',
  stock: 'This is stock machine phrasing.',
  unpaired: 'A quotation mark lacks its partner.',
  drift: 'This paragraph has drifted from the learnt style.',
  length: 'The length is far from the target.',
}

/** Ghosts, dreams and refrains are routine, so only what can never be meant blocks. */
const blockingKinds: readonly LocalKind[] = ['remark', 'markup', 'banned']

/** Only these kinds say that the story disagrees with itself. */
export const localWeightOf = (kind: string): Finding['weight'] =>
  ['dead', 'early', 'tally', 'level'].includes(kind) ? 'doubt' : 'note'

/** So many characters of the chapters before show which spellings are the book's own. */
const neighbourhood = 300_000
const mostNeighbours = 500

const repeatIndexOf = cachedPerWork(
  [],
  async (session, workId) => new RepeatIndex((await workOf(session, workId)).language),
)

function findFarLength(text: string, language: Language, target: number): Place[] {
  const share = countLength(text, language) / target
  if (share >= 0.5 && share <= 2) return []
  return [placeOf(closingWords(text), { about: share < 1 ? 'short' : 'long', amount: Math.round(share * 100) })]
}

const findDrift = ({ threshold, paragraphs }: Output<'style.drift'>): Place[] =>
  paragraphs.filter(({ drift }) => drift > threshold).map(({ text, drift }) => placeOf(text, { amount: drift }))

/** All that the checks of these chapters read, in as few queries as for one. */
async function groundsFor(session: Session, workId: string, chapterIds: readonly string[]) {
  const [work, order] = [await workOf(session, workId), await orderOf(session, workId)]
  const ids = idsBefore(order, Math.max(...chapterIds.map((id) => order.get(id).position)))
  const [texts, index] = [await textsInMemory(session, workId, ids), await repeatIndexOf(session, workId)]
  await index.cover(ids, texts)
  return {
    ...{ session, work, order, ids, texts, index },
    concordances: new Map<string, Concordance>(),
    rulesAt: await ruleBookOf(session, workId),
    driftIn: await driftGaugeOf(session, workId),
    lengths: await ownLengthsOf(session, workId, chapterIds),
    subjects: await subjectsIn(session, chapterIds),
  }
}
type Grounds = Awaited<ReturnType<typeof groundsFor>>

function neighboursOf({ order, ids, texts, concordances }: Grounds, position: number): Concordance[] {
  const neighbours: Concordance[] = []
  const first = firstPassing(ids.length, (at) => order.positionOf(ids[at] ?? '') < position)
  let room = neighbourhood
  for (const id of ids.slice(first, first + mostNeighbours)) {
    const neighbour = concordances.get(id) ?? new Concordance(texts.get(id) ?? '')
    concordances.set(id, neighbour)
    neighbours.push(neighbour)
    if ((room -= neighbour.text.length) <= 0) break
  }
  return neighbours
}

function repeatsIn({ work, order, index }: Grounds, position: number, text: string): Place[] {
  const distanceOf = (id: string) => (order.has(id) && isWritten(order.get(id)) ? position - order.positionOf(id) : 0)
  return findRepeats(text, index, { distanceOf, headingOf: (id) => chapterHeading(work, order.get(id)) })
}

async function check(grounds: Grounds, chapterId: string, text: string, candidateId?: string): Promise<NewFinding[]> {
  const { session, work, order } = grounds
  const { position, kind } = order.get(chapterId)
  const neighbours = neighboursOf(grounds, position)
  const known = await rosterAfter(session, work.id, position)
  const named = namesIn(text, known)
  const lists = wordListsOf(grounds.rulesAt(position + 1).filter(isInForce))
  const subjects = grounds.subjects.get(chapterId) ?? []

  const places: Record<LocalKind, Place[]> = {
    remark: findRemarks(text),
    markup: await lessAuthorsMarks(session, chapterId, findMarkup(text, kind !== 'front')),
    ...findListedWords(text, lists),
    dead: findDeadActing(text, work.language, await deadMentions(session, text, work, known, named)),
    early: kind === 'front' ? [] : findEarlyNames(text, work, known, named),
    ...(await findFigures({ session, work, chapterId, known, text, subjects }, candidateId)),
    misspelt: (await findNearNames(text, known.roster, named, neighbours)).filter(
      ({ about }) => !lists.allowed.includes(about.toLowerCase()),
    ),
    idiom:
      work.language === 'zh'
        ? (await findMisspeltIdioms(text, named)).filter(({ about }) => !lists.allowed.includes(about))
        : [],
    repeat: repeatsIn(grounds, position, text),
    stock: findStockPhrases(text, work.language, lists.allowed),
    unpaired: findUnpairedQuotes(text),
    drift: findDrift(grounds.driftIn(text)),
    length:
      kind === 'regular'
        ? findFarLength(text, work.language, grounds.lengths.get(chapterId) ?? work.chapterLength)
        : [],
  }
  return localKinds.flatMap((each) => findingAt(each, messages[each], places[each], blockingKinds.includes(each)))
}

/** The checks that need no model, as one finding for each kind of fault. What `candidateId` proposes counts too. */
export async function localFindings(
  session: Session,
  { workId, chapterId }: ChapterRef,
  text: string,
  candidateId?: string,
): Promise<NewFinding[]> {
  return text.trim() ? check(await groundsFor(session, workId, [chapterId]), chapterId, text, candidateId) : []
}

/** Like `localFindings`, for several chapters. It lets other work in between them. */
export async function withLocalFindings<Text extends { chapterId: string; text: string }>(
  session: Session,
  workId: string,
  texts: readonly Text[],
): Promise<(Text & { findings: NewFinding[] })[]> {
  if (texts.length === 0) return []
  const grounds = await groundsFor(
    session,
    workId,
    texts.map(({ chapterId }) => chapterId),
  )
  // One query reads the facts that the chapters' checks would each ask for.
  await factLogs(session, workId, [
    ...new Set([...grounds.subjects.values()].flat().flatMap(({ entityId }) => entityId ?? [])),
  ])
  const checked = []
  for (const each of texts) {
    checked.push({ ...each, findings: await check(grounds, each.chapterId, each.text) })
    await nextTurn()
  }
  return checked
}
