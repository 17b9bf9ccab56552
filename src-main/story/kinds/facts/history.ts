import type { LoggedFact } from '@shared/contract/bible'
import { groupBy } from '@shared/group-by'
import type { Session } from '../../../store/store'
import { inStoryOrder, showStamp } from '../../memory/stamps'
import { factLogs, factsAbout, subjectOf, type Fact } from './fact-log'
import type { Entity } from '../entities/roster'
import type { BibleView } from './view'

/** What it takes to show a field without its history: its last fact, the last that stands, and those to be checked. */
function abridged(log: readonly Fact[]): Fact[] {
  const ends = [log.at(-1), log.findLast(({ retractedAt }) => !retractedAt)]
  return log.filter((fact) => ends.includes(fact) || fact.evidence?.state === 'check')
}

/** A subject's facts so far, in story order, retracted ones too. With `whole`, other fields than those are abridged. */
export async function factHistory(
  session: Session,
  workId: string,
  view: BibleView,
  subject: Entity | 'work' | 'chapter',
  whole?: readonly string[],
): Promise<LoggedFact[]> {
  const { known, catalog } = view
  const { order, position } = known
  const selves = typeof subject === 'string' ? [{ id: subject, type: subject }] : known.selvesOf(subject)
  const ids = selves.map(({ id }) => id)
  const retracted = await factsAbout(session, workId, ids).where('retractedAt', 'is not', null).execute()
  const standing = [...(await factLogs(session, workId, ids)).values()].flatMap((logs) => [...logs.values()])
  const reached = retracted
    .concat(...standing)
    .filter((fact) => (subject === 'chapter' ? order.positionOf(fact.chapterId) === position : known.reached(fact)))

  const shown = [...groupBy(reached, ({ field }) => field)].flatMap(([field, log]) =>
    !whole || whole.includes(field) ? log : abridged(log.sort(inStoryOrder(order))),
  )
  return shown.sort(inStoryOrder(order)).map((fact) => {
    const { field, op, value, canon } = fact
    const def = catalog.field(selves.find(({ id }) => id === subjectOf(fact))?.type ?? '', field)
    const text = value === null ? '' : def ? (view.textOf(def, value) ?? '') : value
    return Object.assign(showStamp(order, fact), { field, op, value, canon, text })
  })
}
