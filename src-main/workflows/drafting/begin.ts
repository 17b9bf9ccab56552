import type { Args } from '@shared/contract'
import { FubiError, misuse } from '@shared/errors'
import { beatsIn } from '@shared/prose/beats'
import { countLength } from '@shared/prose/text'
import type { Tx } from '../../store/store'
import { workOf } from '../../story/manuscript/works'
import { addNote, planOf } from '../../story/outline/plans'
import {
  assertIsDraft,
  candidateOf,
  move,
  ownText,
  refusalIn,
  type CandidateRef,
  type CandidateRow,
} from '../../story/candidates/candidates'
import { paragraphSpans } from '../../story/candidates/parts'
import { isUndecided } from '../../story/candidates/states'
import type { Services } from '../services'
import { briefOf } from '../../story/briefs'
import { newDraft, openExpander, openWriter, requestOf } from './drafts'
import type { Opened } from './stream'

type Begun = Promise<[Opened, ...Opened[]]>

async function draftOf(tx: Tx, ref: CandidateRef) {
  const draft = await candidateOf(tx, ref)
  assertIsDraft(draft)
  return draft
}

/** The text up to the end of a paragraph, with the line break that the next one needs. */
function upToParagraph(text: string, count: number): string {
  const paragraphs = paragraphSpans(text)
  if (count > paragraphs.length) throw misuse(`This draft has only ${paragraphs.length} paragraphs.`)
  const end = paragraphs[count - 1]?.to ?? 0
  return end > 0 ? `${text.slice(0, end)}\n` : ''
}

/** A whole draft, a redraft, or the rest of one after the paragraphs that are kept: as one take or several. */
export async function beginTakes(services: Services, tx: Tx, command: Args<'drafts.write'>): Begun {
  const { note, takes, from, ...ref } = command
  if (note) await addNote(tx, ref, note)
  const earlier = from && (await draftOf(tx, { ...ref, candidateId: from.candidateId }))
  const kept = earlier && { of: earlier, text: upToParagraph(earlier.text, from.keep) }
  const redoesId = note ? earlier?.id : undefined
  const begin = async (take: number) => openWriter(services, tx, await newDraft(tx, ref, { redoesId, take }, kept))
  const opened: [Opened, ...Opened[]] = [await begin(0)]
  while (opened.length < takes) opened.push(await begin(opened.length))
  return opened
}

/** The first beat; or after a draft's last beat the next; or its last beat again. */
export async function beginBeat(services: Services, tx: Tx, command: Args<'drafts.writeBeat'>): Begun {
  const { note, candidateId, again, ...ref } = command
  const earlier = candidateId ? await draftOf(tx, { ...ref, candidateId }) : undefined
  if (earlier && !earlier.steering?.beat) throw misuse('This draft was not written by beats.')
  if (earlier?.state === 'incomplete' && !again) throw refusalIn(earlier.state)
  const { beat, kept: start = 0 } = earlier?.steering ?? {}
  const done = (beat?.done ?? 0) + (beat && again ? 0 : 1)
  const { length: of } = beatsIn((await planOf(tx, ref)).beats)
  if (done > of) throw new FubiError('no_beats', 'The chapter has no further beat to write.')

  if (note) await addNote(tx, ref, note)
  const kept = earlier && { of: earlier, text: again ? earlier.text.slice(0, start) : `${earlier.text}\n` }
  const redoesId = note && again ? earlier?.id : undefined
  const absorbedIds = [...(earlier?.steering?.absorbedIds ?? []), ...(earlier && !again ? [earlier.id] : [])]
  const draft = await newDraft(tx, ref, { beat: { done, of }, redoesId, absorbedIds }, kept)
  // The new draft holds every word of it.
  if (earlier && !again) await move(tx, earlier, 'superseded')
  return [await openWriter(services, tx, draft)]
}

/** When a beat is discarded unfinished, the beats before it are a draft again, unless another draft holds them. */
export async function restoreEarlierBeats(tx: Tx, { state, steering, chapterId }: CandidateRow): Promise<void> {
  const earlierId = steering?.absorbedIds?.at(-1)
  if (state !== 'incomplete' || !earlierId) return
  const drafts = await tx.db
    .selectFrom('candidates')
    .selectAll()
    .where((eb) => eb.and({ chapterId, source: 'model' }))
    .execute()
  const earlier = drafts.find(({ id }) => id === earlierId)
  const held = drafts.some((each) => isUndecided(each.state) && each.steering?.absorbedIds?.includes(earlierId))
  if (earlier?.state === 'superseded' && !held) await move(tx, earlier, 'draft')
}

/** Asks again for what an unfinished draft was to be: after the same kept text, and with the draft that its note is about. */
export async function beginRetry(services: Services, tx: Tx, ref: CandidateRef): Begun {
  const failed = await candidateOf(tx, ref)
  if (failed.source !== 'model') throw misuse('That is not a draft of the whole chapter.')
  if (failed.state !== 'incomplete') throw refusalIn(failed.state)
  const { expands, expandsId, kept = 0 } = failed.steering ?? {}
  if (expands && !expandsId) throw misuse('Expand the shorter draft again instead.')
  if (expandsId) return beginExpansion(services, tx, { ...ref, candidateId: expandsId })
  const draft = await newDraft(tx, ref, requestOf(failed), { of: failed, text: failed.text.slice(0, kept) })
  // The new draft holds every word of it. One with no words at all has made way already.
  if (failed.text && !ownText(failed)) await move(tx, failed, 'superseded')
  return [await openWriter(services, tx, draft)]
}

export async function beginExpansion(services: Services, tx: Tx, ref: CandidateRef): Begun {
  const short = await draftOf(tx, ref)
  const { language } = await workOf(tx, ref.workId)
  const { length } = await briefOf(tx, ref.workId, ref.chapterId)
  if (countLength(short.text, language) >= length)
    throw new FubiError('long_enough', `This draft has already reached the chapter's length of ${length}.`)
  return [await openExpander(services, tx, short)]
}
