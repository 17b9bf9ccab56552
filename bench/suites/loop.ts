import { randomUUID } from 'node:crypto'
import type { BenchWork } from '../support/bench'
import { chapterTexts } from '../support/books'
import { startInstantProvider } from '../support/instant-provider'
import { medianTimes, sizeCells, sizeColumns, type Suite } from '../support/measure'

const [prose = ''] = chapterTexts(1)

/** What the checkers say of the chapter: a digest, a fact, a thread, and a character that the book has not had. */
function answersFor(newcomer: string): Record<string, object> {
  const quote = `${newcomer}推门进来`
  return {
    continuity: { findings: [] },
    threads: { steps: [], planted: [{ title: quote, quote, note: '', importance: 'minor', entities: [newcomer] }] },
    style: { findings: [], score: 90 },
    pace: { tension: [3, 5, 8], hook: true, findings: [] },
    extractor: {
      digest: prose.slice(0, 150),
      entities: [{ name: newcomer, type: 'character', quote, description: '新来的' }],
      facts: [{ entity: newcomer, field: 'location', quote, value: '门口', ended: false }],
    },
  }
}

const suite: Suite = async (bench) => {
  const { call } = bench
  let newcomer = ''
  const provider = await startInstantProvider(({ response_format: format }) =>
    format?.json_schema
      ? JSON.stringify(answersFor(newcomer)[format.json_schema.name])
      : `${prose}\n${newcomer}推门进来。`,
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
  await call('providers.remove', { providerId })
  provider.close()
  return [
    {
      title: 'The chapter loop, with an instant provider',
      columns: ['Work', ...sizeColumns],
      rows: [['New chapter, beats, draft, five checks, accept', ...sizeCells(times)]],
    },
  ]
}
export default suite
