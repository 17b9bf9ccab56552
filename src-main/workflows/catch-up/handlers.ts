import type { HandlersOf } from '@shared/contract'
import type { Session } from '../../store/store'
import { rosterAsOf, rosterOf } from '../../story/kinds/entities/roster'
import { orderOf } from '../../story/manuscript/order'
import { plainTextsOf } from '../../story/manuscript/texts'
import { workOf } from '../../story/manuscript/works'
import type { Services } from '../services'
import { noteHandlers } from './notes'
import { parseHandlers } from './parse'
import { confirmStanding } from './confirm-standing'
import { latestFinished, standingOf } from './standing'
import { isFinished, unreadIn } from './unread'

/** Names are looked for in the latest chapters, and in as many again from all through the book. */
const sampledChapters = 120

async function sampleOf(session: Session, workId: string): Promise<string[]> {
  const { written } = await orderOf(session, workId)
  const stride = Math.ceil(written.length / sampledChapters)
  const ids = written.filter((_, at) => at < sampledChapters || at % stride === 0).map(({ id }) => id)
  const texts = await plainTextsOf(session, ids)
  return ids.reverse().map((id) => texts.get(id) ?? '')
}

function stepHandlers({ store, offThread }: Services): HandlersOf<'catchUp'> {
  return {
    async 'catchUp.status'({ workId }) {
      const latestFrom = (await latestFinished(store, workId))[0]?.position ?? 1
      const unread = await unreadIn(store, { workId })
      const finished = (await orderOf(store, workId)).chapters.filter(isFinished).length
      return {
        finished,
        latestFrom,
        unread: unread.length,
        unreadLatest: unread.filter(({ position }) => position >= latestFrom).length,
      }
    },
    async 'catchUp.names'({ workId }) {
      const { language } = await workOf(store, workId)
      const { names: known } = await rosterOf(store, workId)
      return offThread('findNames', { language, known, chapters: await sampleOf(store, workId) })
    },
    async 'catchUp.doubles'({ workId }) {
      const { language } = await workOf(store, workId)
      const known = await rosterAsOf(store, { workId })
      const people = await offThread('findNames', { language, known: [], chapters: await sampleOf(store, workId) })
      return people
        .map(({ name, aliases }) => [...new Set([name, ...aliases].flatMap((each) => known.called(each)?.id ?? []))])
        .filter(({ length }) => length > 1)
    },
    'catchUp.standing': ({ workId }) => standingOf(store, workId),
    'catchUp.confirm': (page) => confirmStanding(store, page),
  }
}

export const catchUpHandlers = (services: Services) => ({
  ...parseHandlers(services),
  ...stepHandlers(services),
  ...noteHandlers(services),
})
