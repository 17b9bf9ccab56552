import type { Secret } from '@shared/contract/secrets'
import { groupBy } from '@shared/group-by'
import { wordsOnly } from '@shared/prose/quotes'
import { secretsAt } from '../../story/kinds/beliefs/secrets'
import { Clock, deadlinesIn, eventsTold } from '../../story/kinds/events/clock'
import { counterLogs, moveColumns } from '../../story/kinds/facts/counters'
import { tally, type Move } from '../../story/kinds/facts/tally'
import { storyKey } from '../../story/kinds/proposed'
import type { Background } from './background'

// Counters, the clock and secrets as they would be if what waits in earlier chapters were confirmed.

export type Projection = Omit<Background, 'blocks'>

/** The counters of whoever has this main name. A null balance is unknown. */
export async function projectedCounters({ session, workId, memory }: Projection, name: string) {
  const { known } = memory.view
  const entity = known.called(name)
  const stored = (entity ? await counterLogs(session, workId, known, entity) : []).flatMap(({ field, log }) =>
    log.flatMap((fact) =>
      known.reached(fact)
        ? { label: field.label, unit: field.unit ?? '', move: fact, position: known.order.positionOf(fact.chapterId) }
        : [],
    ),
  )
  const waiting = (entity ? known.namesOf(entity) : [name])
    .flatMap((each) => memory.waitingUnder(each, 'tally'))
    .map(({ id, change, position }) => {
      const move: Move = { id, total: null, ...moveColumns(change), replaces: change.replaces ?? null, evidence: null }
      return { label: change.counter, unit: change.unit, move, position }
    })
  const all = [...stored, ...waiting].sort((a, b) => a.position - b.position)
  return Array.from(
    groupBy(all, ({ label }) => label),
    ([label, own]) => ({
      label,
      unit: own[0]?.unit ?? '',
      balance: tally(own.map(({ move }) => move)).at(-1)?.balance ?? null,
    }),
  )
}

/** The last dated chapter up to `position`, and the deadlines. */
export async function projectedClock({ session, workId, memory }: Projection, position: number) {
  const { known } = memory.view
  const clock = await Clock.at(session, workId, known)
  const waitingDay = memory.waitingUnder(storyKey, 'day').findLast((each) => each.position <= position)
  const [latest] = [
    waitingDay && { position: waitingDay.position, day: waitingDay.change.day },
    clock.latestBy(position),
  ]
    .filter((each) => each !== undefined)
    .sort((a, b) => b.position - a.position)
  const waiting = memory
    .waitingUnder(storyKey, 'event')
    .map(({ change: { title, day = 0, deadline }, position }) => ({ title, day, position, met: deadline === 'met' }))
  const told = [...deadlinesIn(await eventsTold(session, workId, known), known.order), ...waiting].sort(
    (a, b) => a.position - b.position,
  )
  return { clock, latest, deadlines: [...new Map(told.map((each) => [wordsOnly(each.title), each])).values()] }
}

export interface ProjectedSecret {
  secret: string
  beliefs: Pick<Secret['beliefs'][number], 'name' | 'instead'>[]
}

/** The oldest first. */
export async function projectedSecrets({ session, workId, memory }: Projection): Promise<ProjectedSecret[]> {
  const all = [
    ...(await secretsAt(session, workId, memory.view.known)).flatMap(({ secret, beliefs }) =>
      beliefs.map((each) => ({ secret, ...each })),
    ),
    ...memory.waitingUnder(storyKey, 'belief').map(({ change: { secret, entity, instead }, position }) => ({
      secret,
      name: memory.nameOf(entity) ?? entity,
      instead,
      position,
    })),
  ].sort((a, b) => a.position - b.position)
  return Array.from(
    groupBy(all, ({ secret }) => secret),
    ([secret, own]) => ({
      secret,
      beliefs: [...new Map(own.map(({ name, instead }) => [name, { name, instead }])).values()],
    }),
  )
}
