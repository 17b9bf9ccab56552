import { randomUUID } from 'node:crypto'
import type { BenchWork } from '../support/bench'
import { chapterTexts } from '../support/books'
import { answerTo, startInstantProvider } from '../support/instant-provider'
import { medianTimes, sizeCells, sizeColumns, type Suite } from '../support/measure'

const [prose = ''] = chapterTexts(1)

/** What the checkers say of the chapter: a digest, a fact, a thread, and a character that the book has not had. */
function foundAbout(newcomer: string): Record<string, unknown> {
  const quote = `${newcomer}推门进来`
  return {
    planted: [{ title: quote, quote, note: '', importance: 'minor', entities: [newcomer] }],
    tension: [3, 5, 8],
    digest: prose.slice(0, 150),
    entities: [{ name: newcomer, type: 'character', quote, description: '新来的' }],
    facts: [{ entity: newcomer, field: 'location', quote, value: '门口', ended: false }],
  }
}

const suite: Suite = async (bench) => {
  const { call } = bench
  let newcomer = ''
  const provider = await startInstantProvider((request) =>
    answerTo(request, `${prose}\n${newcomer}推门进来。`, foundAbout(newcomer)),
  )
  const { id: providerId } = await call('providers.add', {
    name: 'instant',
    protocol: 'openai',
    url: provider.url,
    model: 'm',
  })

  async function loop({ workId }: BenchWork, round: number): Promise<void> {
    newcomer = `来客${round}号`
    const ref = { workId, chapterId: (await call('chapters.create', { workId })).id }
    await call('plans.setBeats', { ...ref, beats: '玄德与孔明议事' })
    const subject = { ...ref, candidateId: (await call('drafts.write', ref)).id }
    const { reviews } = await call('review.check', subject)
    if (reviews.some(({ state }) => state !== 'done')) throw new Error('A review of the timed loop failed')
    await call('review.accept', { ...subject, commandId: randomUUID() })
  }
  const times = await medianTimes(await bench.works(), loop, 11)
  const quote = ({ workId, chapterId }: BenchWork) => call('spending.quote', { workId, chapterIds: [chapterId] })
  const quoteTimes = await medianTimes(await bench.works(), quote, 11)
  await call('providers.remove', { providerId })
  provider.close()
  return [
    {
      title: 'The chapter loop, with an instant provider',
      columns: ['Work', ...sizeColumns],
      rows: [
        ['New chapter, beats, draft, five checks, accept', ...sizeCells(times)],
        ['Quote a chapter', ...sizeCells(quoteTimes)],
      ],
    },
  ]
}
export default suite
