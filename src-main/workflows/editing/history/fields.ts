import type { Args, Output } from '@shared/contract'
import { isOneLine, longestField, type Field } from '@shared/contract/history'
import { planPart } from '@shared/contract/plans'
import { briefLines } from '@shared/contract/briefs'
import { found, invalid, misuse } from '@shared/errors'
import { mergeLines } from '@shared/prose/merge-lines'
import type { Session, Tx } from '../../../store/store'
import { scratchpadOf, setScratchpad } from '../../../story/manuscript/desk'
import { orderOf } from '../../../story/manuscript/order'
import { keepFieldLosses } from '../../../story/manuscript/removals'
import { textOf } from '../../../story/manuscript/texts'
import { setChapterTitle, setVolumeTitle, setWorkTitle } from '../../../story/manuscript/titles'
import { workOf } from '../../../story/manuscript/works'
import { assertTarget, planText, setPlan } from '../../../story/outline/versions'
import { briefsOf, setBrief } from '../../../story/briefs'

interface Access {
  read: (session: Session) => Promise<string>
  write: (tx: Tx, text: string) => Promise<void>
}

function titleAccess({ workId, chapterId, volumeId }: Field): Access {
  if (chapterId) {
    return {
      read: async (session) => (await orderOf(session, workId)).get(chapterId).title,
      write: (tx, title) => setChapterTitle(tx, { workId, chapterId }, title),
    }
  }
  const volumeTitle = async (session: Session) =>
    found((await orderOf(session, workId)).chapters.find((each) => each.volumeId === volumeId)?.volume, 'volume')
  return {
    read: async (session) => (volumeId ? volumeTitle(session) : (await workOf(session, workId)).title),
    write(tx, title) {
      if (!title) throw misuse('A work and a volume each need a title.')
      return volumeId ? setVolumeTitle(tx, workId, volumeId, title) : setWorkTitle(tx, workId, title)
    },
  }
}

function accessTo(field: Field): Access {
  const { workId, chapterId, volumeId, part } = field
  if (part === 'title') return titleAccess(field)
  const plan = planPart.safeParse(part).data
  if (plan) {
    const target = { ...field, part: plan }
    return {
      read: (session) => assertTarget(session, target).then(() => planText(session, target)),
      write: (tx, text) => setPlan(tx, target, text),
    }
  }
  const line = briefLines.find((each) => each === part)
  if (volumeId || (chapterId && !line)) throw misuse(`There is no ${part} there.`)
  if (!line)
    return { read: (session) => scratchpadOf(session, workId), write: (tx, text) => setScratchpad(tx, workId, text) }
  return {
    read: async (session) => (await briefsOf(session, workId, chapterId))[chapterId ? 'own' : 'defaults'][line],
    write: (tx, text) => setBrief(tx, { workId, chapterId, [line]: text }),
  }
}

export const readField = (session: Session, field: Field): Promise<string> => accessTo(field).read(session)

/** The text as the field stores it. */
function tidied({ part }: Field, text: string): string {
  if (part === 'scratchpad') return text
  return (isOneLine(part) ? text.replaceAll('\n', ' ') : text).trim()
}

async function write(tx: Tx, field: Field, text: string): Promise<void> {
  const limit = longestField(field.part)
  if (text.length > limit) throw invalid('too_long', `This is longer than the limit of ${limit} characters.`, { limit })
  await accessTo(field).write(tx, text)
}

/** Whether the field's chapter has left the book, or has been locked, since the window drew it. */
async function isOutOfReach(session: Session, { workId, chapterId, part }: Field): Promise<boolean> {
  if (!chapterId) return false
  const order = await orderOf(session, workId)
  if (order.has(chapterId)) return part === 'title' && order.get(chapterId).status === 'published'
  await textOf(session, { workId, chapterId })
  return true
}

export async function saveField(tx: Tx, save: Args<'fields.save'>): Promise<Output<'fields.save'>> {
  const { base: typedOver, text, ...field } = save
  const [base, ours] = [tidied(field, typedOver), tidied(field, text)]
  if (await isOutOfReach(tx, field)) {
    await keepFieldLosses(tx, field, ours, base, false)
    return { displaced: true }
  }
  const stored = await readField(tx, field)
  const merged = tidied(field, mergeLines(base, stored, ours))
  const displaced = isOneLine(field.part)
    ? merged !== ours && merged !== stored
    : merged.length > longestField(field.part)
  const saved = displaced ? ours : merged
  // What another window saved has stood, however short a time ago that was.
  if (stored !== base) await keepFieldLosses(tx, field, stored, saved, false)
  if (saved !== stored) await write(tx, field, saved)
  return { displaced }
}

/** A title takes the place of the present one. Other text is added as the last line. */
export async function putBackInField(tx: Tx, field: Field, passage: string): Promise<void> {
  const stored = await readField(tx, field)
  const text = isOneLine(field.part) || !stored.trim() ? passage : `${stored.trimEnd()}\n${passage}`
  await keepFieldLosses(tx, field, stored, text, false)
  await write(tx, field, text)
}
